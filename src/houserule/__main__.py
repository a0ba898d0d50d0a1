"""`python -m houserule` is the same as `houserule`."""

from houserule.cli import main

if __name__ == "__main__":
    main()
