"""Every feature, in the order that menus and `/help` list their commands."""

from chiabai_bot.commands import (
    dealing,
    deck,
    drawing,
    fair,
    forget,
    guide,
    judging,
    lab,
    maubinh,
    rules,
    settings,
    study,
    table,
)

FEATURES = (
    dealing.FEATURE,
    drawing.FEATURE,
    maubinh.FEATURE,
    judging.FEATURE,
    rules.FEATURE,
    table.FEATURE,
    deck.FEATURE,
    fair.FEATURE,
    lab.FEATURE,
    study.FEATURE,
    settings.FEATURE,
    forget.FEATURE,
    guide.FEATURE,
)
