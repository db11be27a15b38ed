"""The `chiabai` command, also run by `python -m chiabai_adapters`."""

import gc


def launch() -> None:
    # Imports make many objects and no garbage; collecting among them only slows the start.
    gc.disable()
    from chiabai_adapters.main import main

    gc.freeze()
    gc.enable()
    main()


if __name__ == "__main__":
    launch()
