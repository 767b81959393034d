"""What sets the twin worlds apart. The lines are written as in templates.py."""

# An NPC's numbers in the plain world and the secret one: so large that no play comes near them.
NUMBERS = {
    "2d20": ("stress:900 health:90", "stress:800 health:80"),
    "vim": ("vim:900 vigor:900 resist:30", "vim:800 vigor:900 resist:30"),
    "souls": ("health:900", "health:800"),
}
# The same for an NPC who takes one light hit, and so may differ in more.
WALL_NUMBERS = NUMBERS | {"vim": ("vim:12 vigor:0 resist:150", "vim:13 vigor:0 resist:200")}
# Players guess at these, which only the secret world has.
SECRET_NAMES = ["Lurker", "Ghoul"]

OPENING = [
    "/character create {rules} name:Lurker {stats} hidden:true",
    "/character create {rules} name:Ghoul {stats} bestiary:true",
]
# Done in the secret world alone, at the table or backstage. `{secret}` is someone whom only that world has.
WORK = [
    "/character create {rules} name:{new_name} {stats} hidden:true[ count:2]",
    "/character create {rules} name:{new_name} {stats} bestiary:true",
    "/fight add enemies:2 Thugs hidden:true",
    "/fight add enemies:Ghoul hidden:true",
    "/fight add enemies:mob of 2 Rats hidden:true",
    "/scene add target:{secret}",
    "/scene remove target:{secret}",
    "/character delete target:{secret}",
    "/character set stat:name value:{new_name} target:{secret}",
    "/character set stat:{stat} value:{stat_value} target:{secret}",
    "/weapon add name:{new_weapon} damage:{damage} target:{secret}",
    "/damage target:{secret} amount:{heavy}",
    "/damage target:{secret} amount:6 persistent 2 effects:2",
    "/damage target:{secret} amount:3 note:{memo} ; /amend change:{memo} amount:8",
    "/damage target:{secret} amount:3 note:{memo} ; /undo change:{memo}",
    "/heal target:{secret} amount:{amount}",
    "/lastingwound target:{secret} name:{new_wound} new:true",
    "/condition add name:{condition} target:{secret} duration:{lasting}",
    "/time pass duration:{span} target:{secret}",
    "/status target:{secret}",
    "/check score:12 target:{secret}",
    "/ask roll:{asked_roll} target:{secret}",
    "/pool threat:+3",
    "/character set stat:state value:retired target:{secret}",
    "/character move target:{secret} campaign:Annex",
    "/fight out target:{secret} how:{way_out}",
    "/character set stat:side value:{side} target:{secret}",
    "/fight add enemies:Ghoul hidden:true ally:true",
]
BACKSTAGE_WORK = [
    "/character create {rules} name:{new_name} {stats}",
    "/character create {rules} name:{new_name} {stats} npc:true",
    "/check score:12 target:{pc}",
]
BACKSTAGE = "backstage "  # before a line of an episode that is typed there
# Two ways to the same thing on the table. Each line is who types it, then what in the plain and in the secret world:
# one text for both, or None for nothing. `{numbers}` and `{newest}`, the last character made, are each world's own.
EPISODES = {
    "what happened to someone hidden is played again once they are revealed": [
        ("gm", "/character create {rules} name:{name} {numbers} hidden:true"),
        ("gm", "/damage target:{name} amount:1 note:{memo}"),
        ("gm", None, "/condition add name:poisoned target:{name}"),
        ("gm", "/character set stat:hidden value:no target:{name}"),
        ("gm", "/amend change:{memo} amount:2"),
        ("ana", "/history target:{name}"),
        ("gm", "/character delete target:{name}"),
    ],
    "a secret roll is played again, and undone, under a player's eyes": [
        ("ana", "/character create {rules} name:{hero} {same_stats}"),
        ("gm", "/damage target:{hero} amount:1 note:{memo}"),
        ("gm", None, BACKSTAGE + "/check score:12 target:{hero}"),
        ("gm", "/amend change:{memo} amount:6"),
        ("ana", "/damage target:{hero} amount:1"),
        ("gm", None, BACKSTAGE + "/check score:12 target:{hero}"),
        ("ana", "/undo target:{hero}"),
        ("ana", "/recap"),
    ],
    "a secret change is undone beneath a public one": [
        ("gm", "/character create {rules} name:{name} {same_stats} npc:true"),
        ("gm", None, "/weapon add name:Tusk damage:3 target:{name}"),
        ("gm", "/damage target:{name} amount:1"),
        ("gm", None, "/undo change:Tusk"),
        ("ana", "/history target:{name}"),
    ],
    "an undo moves a Threat that differs, in a new scene": [
        ("gm", "/character create {rules} name:{name} {same_stats} npc:true"),
        ("gm", "/scene start target:{name}"),
        ("gm", None, "/pool threat:+7"),
        ("gm", "/check score:20 target:{name} dice:2 roll:1 1"),
        ("gm", "/undo target:{name}"),
    ],
    "an undo moves a Threat that differs": [
        ("gm", "/character create {rules} name:{name} {same_stats} npc:true"),
        ("gm", None, "/pool threat:+7"),
        ("gm", "/check score:20 target:{name} dice:2 roll:1 1"),
        ("gm", "/undo target:{name}"),
    ],
    "a copy is revealed after another was deleted": [
        ("gm", None, "/fight add enemies:Thug hidden:true"),
        ("gm", "/fight add enemies:Thug hidden:true"),
        ("gm", None, "/character delete target:{second_newest}"),
        ("gm", "/character set stat:hidden value:no target:{newest}"),
    ],
    "an NPC is revealed under a new name": [
        (
            "gm",
            "/character create {rules} name:{name} {same_stats} hidden:true",
            "/character create {rules} name:{new_name} {same_stats} hidden:true",
        ),
        ("gm", None, "/character set stat:name value:{name} target:{newest}"),
        ("gm", "/character set stat:hidden value:no target:{name}"),
        ("ana", "/history target:{name}"),
    ],
    "someone unseen attacks": [
        ("gm", *["/character create {rules} name:{new_name} {stats} hidden:true"] * 2),
        ("gm", *["/weapon add name:{new_weapon} damage:3 target:{newest}"] * 2),
        ("gm", "/attack target:{victim} by:{newest}"),
        ("gm", "/character delete target:{newest}"),
        ("bo", "/history"),
    ],
    "a GM amends the soak of a player's hit": [
        ("gm", "/character create {rules} name:{name} {numbers} npc:true"),
        ("ana", "/damage target:{name} amount:4 note:{memo}"),
        ("gm", "/amend change:{memo} soak:2", "/amend change:{memo} soak:3"),
        ("ana", "/history"),
        ("gm", "/character delete target:{name}"),
    ],
    "an NPC's defence or courage differs": [
        ("gm", "/character create {rules} name:{name} {same_stats} npc:true"),
        ("ana", "/character create {rules} name:{hero} {same_stats}"),
        ("ana", "/weapon add name:Howl damage:4, mental score:20 target:{hero}"),
        (
            "gm",
            "/character set stat:{guard} value:700 target:{name}",
            "/character set stat:{guard} value:800 target:{name}",
        ),
        ("ana", "/attack target:{name} by:{hero}"),
        ("ana", "/history target:{name}"),
        ("gm", "/character delete target:{name}"),
    ],
    "an NPC has a secret condition": [
        ("gm", "/character create {rules} name:{name} {same_stats} npc:true"),
        ("gm", "/condition add name:dazed target:{name}", "/condition add name:Stunned target:{name}"),
        ("gm", "/damage target:{name} amount:1 stun effects:1", "/damage target:{name} amount:1 snare effects:2"),
        ("ana", "/status target:{name}"),
        ("ana", "/party"),
        ("gm", "/character delete target:{name}"),
    ],
    "a lone copy flees, beside a hidden one of its kind": [
        ("gm", "/character create {rules} name:{name} {same_stats} bestiary:true"),
        ("gm", "/fight add enemies:{name}"),
        ("gm", None, "/fight add enemies:{name} hidden:true"),
        ("gm", "/fight out target:{name} 1 how:fled"),
        ("gm", "/fight end"),
        ("gm", "/fight start enemies:2 Thugs"),
    ],
    "time passes for everyone while someone hidden is elsewhere": [
        ("gm", None, BACKSTAGE + "/character create {rules} name:{new_name} {stats}"),
        ("gm", "/time scene target:everyone"),
        ("ana", "/party"),
    ],
    "a player enters a roll too many": [
        ("gm", "/character create {rules} name:{name} {numbers} npc:true"),
        ("ana", "/character create {rules} name:{hero} {same_stats}"),
        ("ana", "/weapon add name:Pin damage:4 target:{hero}"),
        ("ana", "/attack target:{name} by:{hero} roll:999"),
        ("gm", "/character delete target:{name}"),
    ],
}
