"""Options that many commands share."""

from typing import Annotated

from typer import Option

Json = Annotated[bool, Option("--json")]
Secrets = Annotated[bool, Option("--secrets")]
Yes = Annotated[bool, Option("--yes", "-y")]
Zone = Annotated[str | None, Option("--timezone", metavar="ZONE")]
Now = Annotated[str | None, Option("--now", metavar="TIME")]
