import pytest

from bot.startup import config, first_run


@pytest.fixture
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("DATABASE_PATH", raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=a.b-c\nDATABASE_PATH=dâta/w.db\n",
        "\ufeffDISCORD_TOKEN=a.b-c\r\nDATABASE_PATH=dâta/w.db",
        "discord_token=a.b-c\nDatabase_Path=dâta/w.db",
        "export DISCORD_TOKEN = 'Bot a.b-c'  # mine\n\nDATABASE_PATH=\"dâta/w.db\"  \n",
    ],
)
def test_the_env_file_is_read_as_people_save_it(env_file, saved):
    env_file.write_bytes(saved.encode())
    assert config.load() == ("a.b-c", env_file.parent / "dâta" / "w.db")


def test_the_environment_wins_and_a_blank_path_means_the_data_folder(env_file, monkeypatch):
    env_file.write_text("DISCORD_TOKEN=file\nDATABASE_PATH=\n")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert (config.load().token, config.load().database.parts[-2:]) == (
        "environment",
        ("woundkeeper", "woundkeeper.db"),
    )


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        *(("DISCORD_TOKEN=secret\n# é".encode(encoding), "UTF-8") for encoding in ("utf-16", "cp1252")),
        ("DISCORD_TOKEN=secret\n".encode("utf-16-le"), "UTF-8"),
        (b"DATABASE_PATH=~nobody-at-all/w.db", "not a path"),
        *(
            (line, "line for DATABASE_PATH")
            for line in (b"DATABASE_PATH: w.db", b'DATABASE_PATH="w.db', b"set DATABASE_PATH=w")
        ),
        (b"DATABASE_PATH=a.db\ndatabase_path=b.db", "two different values"),
        (b"DISCORD_TOKEN=sec ret", "Copy it again"),
        (b'DATABASE_PATH="C:\\new\\w.db"', "without double quotes"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause_and_not_the_token(env_file, saved, cause):
    env_file.write_bytes(saved)
    with pytest.raises(config.CannotStart, match=cause) as problem:
        config.load()
    assert "secret" not in str(problem.value)


def test_a_ctrl_v_that_did_not_paste_is_explained_and_asked_again(env_file, monkeypatch):
    prompts, typed = [], iter(["\x16", "a.b-c"])
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("getpass.getpass", lambda prompt: prompts.append(prompt) or next(typed))
    assert (first_run.ask_for_token(), "Right-click" in prompts[1]) == ("a.b-c", True)
