"""Telling players apart when their names cannot be drawn."""

import re
from dataclasses import replace

from chiabai_bot.pictures.fonts import drawable
from chiabai_bot.pictures.scenes import HandsScene


def with_drawable_names(scene: HandsScene) -> HandsScene:
    """Numbers a seat whose name is lost or left like another's, in the verdict as well."""
    shown = [drawable(panel.title) for panel in scene.panels]
    renamed: dict[str, str] = {}
    panels = []
    for seat, (panel, name) in enumerate(zip(scene.panels, shown, strict=True), start=1):
        is_lost = not any(map(str.isalpha, name))
        if name != panel.title and (is_lost or shown.count(name) > 1):
            # The number goes first, where shortening cannot take it.
            renamed[panel.title] = f"#{seat}" if is_lost else f"#{seat} {name}"
            panel = replace(panel, title=renamed[panel.title])
        panels.append(panel)
    if not renamed:
        return scene
    # Longest first, since one name may be part of another.
    names = sorted({panel.title for panel in scene.panels if panel.title}, key=len, reverse=True)
    anyone = re.compile("|".join(map(re.escape, names)))

    def rename(text: str) -> str:
        return anyone.sub(lambda found: renamed.get(found[0], found[0]), text)

    return replace(
        scene,
        title=rename(scene.title),
        panels=tuple(replace(panel, caption=rename(panel.caption)) for panel in panels),
        footer=rename(scene.footer),
    )
