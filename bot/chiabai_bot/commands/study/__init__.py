"""`/quiz`, `/practice`, `/progress` and `/report`."""

from chiabai_bot.command import Feature
from chiabai_bot.commands.study import practice, progress, quiz, report

FEATURE = Feature(
    (quiz.COMMAND, practice.COMMAND, progress.COMMAND, report.COMMAND),
    (*quiz.ACTIONS, *practice.ACTIONS, *progress.ACTIONS, *report.ACTIONS),
    (quiz.QUIZZES,),
)
