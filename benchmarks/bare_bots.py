"""Bots that answer /deal with a fixed line, written the ordinary way on each library."""

import os
import sys


def discord_bot() -> None:
    import discord
    from yarl import URL

    discord.http.Route.BASE = os.environ["CHIABAI_DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(
        os.environ["CHIABAI_DISCORD_GATEWAY_URL"]
    )

    class Client(discord.Client):
        async def setup_hook(self) -> None:
            await tree.sync()

    client = Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="A fixed line")
    async def deal(interaction: discord.Interaction, players: str = "") -> None:
        await interaction.response.send_message("Poker")

    client.run(os.environ["CHIABAI_DISCORD_TOKEN"], log_handler=None)


def telegram_bot(*, our_transport: bool) -> None:
    from telegram import Update
    from telegram.ext import ApplicationBuilder, CommandHandler

    from chiabai_adapters.telegram.transport import Transport

    async def deal(update: Update, context: object) -> None:
        assert update.message is not None
        await update.message.reply_text("Poker")

    url, token = os.environ["CHIABAI_TELEGRAM_API_URL"], os.environ["CHIABAI_TELEGRAM_TOKEN"]
    builder = ApplicationBuilder().token(token).concurrent_updates(True)
    builder.base_url(f"{url}/bot").base_file_url(f"{url}/file/bot")
    if our_transport:
        builder.request(Transport(url, token)).get_updates_request(Transport(url, token))
    application = builder.build()
    application.add_handler(CommandHandler("deal", deal))
    application.run_polling()


if __name__ == "__main__":
    if sys.argv[1] == "discord":
        discord_bot()
    else:
        telegram_bot(our_transport=sys.argv[1] == "telegram-aiohttp")
