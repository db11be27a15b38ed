"""Records, activities, their members, and the updates that were handled."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "records",
        sa.Column("space", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, index=True),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
    op.create_table(
        "activities",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("platform", sa.Text, nullable=False),
        sa.Column("space", sa.Text, nullable=False),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("is_private", sa.Boolean, nullable=False),
        sa.Column("can_whisper", sa.Boolean, nullable=False),
        sa.Column("shard_key", sa.BigInteger, nullable=False),
        sa.Column("is_open", sa.Boolean),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("deadline", sa.Double, index=True),
        sa.Column("graced", sa.Boolean, nullable=False),
        sa.Column("shown", sa.Text, nullable=False),
        sa.Column("reposts", sa.Integer, nullable=False),
        sa.Column("deliver_at", sa.Double, index=True),
        sa.Column("leased_until", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
        sa.Index("ix_activities_open", "platform", "space", "room", "kind", "is_open", unique=True),
    )
    op.create_table(
        "members",
        sa.Column("activity_id", sa.Text, primary_key=True),
        sa.Column("user_id", sa.Text, primary_key=True, index=True),
    )
    op.create_table(
        "claims",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("expires_at", sa.Double, nullable=False, index=True),
    )
