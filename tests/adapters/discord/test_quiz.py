import asyncio


async def test_forty_members_answer_at_once_and_each_counts_once(discord, channel, lan):
    await lan.slash("quiz", questions=1)
    question = await channel.shows("Reveal")
    choice = next(iter(question.buttons))
    members = [channel.member(f"Learner {number}") for number in range(40)]
    presses = [member.send_press(choice, question) for member in members * 2]
    await asyncio.gather(*(press.answered(30) for press in presses))
    assert all(press.message.only_for == press.member.id for press in presses)
    assert sum("already" in press.text for press in presses) == 40
    assert question.edits == 0

    await lan.press("Reveal")
    leaderboard = await channel.shows("Learner 39")
    assert leaderboard.text.count("Learner ") == 40
    assert "40" in question.text

    report = await channel.member("Hoa", admin=True).slash("report")
    assert not report.message.is_public
    assert [
        file.content.count(b"Learner ") for file in report.message.files if ".csv" in file.name
    ] == [40]
