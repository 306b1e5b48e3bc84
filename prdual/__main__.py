"""Lets `python -m prdual` stand for the `prdual` command."""

from prdual.cli import main

if __name__ == "__main__":
    main()
