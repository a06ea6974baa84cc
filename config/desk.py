"""The `[desk]` table of the settings."""

from ipaddress import IPv4Address
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, HttpUrl


class DeskSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    port: Annotated[int, Field(ge=0, le=65535)] = 8765
    listen: IPv4Address = IPv4Address("127.0.0.1")
    public_url: HttpUrl | None = None  # where a reverse proxy or a tunnel offers the desk
