"""What several commands of one feature share, such as scenes, offers and files."""
