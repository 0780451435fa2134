"""Start Wordroom from a checkout: `python app.py`."""

from game.cli import main

if __name__ == "__main__":
    main()
