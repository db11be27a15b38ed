from chiabai_bot.command import Feature

FEATURE = Feature(())
