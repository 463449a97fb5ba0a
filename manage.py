#!/usr/bin/env python
"""The `unoclub` command, for use in a checkout."""

from clubsite.cli import main

if __name__ == "__main__":
    main()
