"""The arguments and options that several commands share."""

from typing import Annotated

from typer import Argument, Option

BOTS = "standard, strong, aggressive, cautious, objective-minded, naive, random, or a file from `tune`."
BOTS_OR_POLICY = f"{BOTS} Or your own policy, as FILE.py or FILE.py:NAME."
USUAL_OUT = "houserule-out"

Rules = Annotated[str, Argument(metavar="RULES", help="A rule set's name or a patch file, or several joined by +.")]
Against = Annotated[
    str | None, Option("--against", metavar="RULES", help="Compare with these rules, and not with the base.")
]
Out = Annotated[str, Option("--out", metavar="DIR", help="The folder for the report and the stored results.")]
StoreFile = Annotated[
    str | None,
    Option("--store", metavar="FILE", help="Keep results here, and reuse them. Without it, results.sqlite in --out."),
]
NoStore = Annotated[bool, Option("--no-store", help="Keep no results, and reuse none.")]
Armies = Annotated[
    list[str] | None,
    Option(
        "--army",
        metavar="ARMY",
        help="A shipped army or a file. One meets the shipped armies; give it twice for two to meet each other.",
    ),
]
Tables = Annotated[
    list[str] | None,
    Option("--table", metavar="TABLE", help="A shipped table or a file. Repeats. Without it, all take turns."),
]
Missions = Annotated[
    list[str] | None,
    Option("--mission", metavar="MISSION", help="A name or a file. Repeats. Without it, all take turns."),
]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same games.")]
Games = Annotated[int | None, Option("--games", metavar="N", help="Games for each rule set.")]
Precision = Annotated[
    float | None, Option("--precision", metavar="SHARE", help="Play until scores are known this closely, such as 0.02.")
]
Minutes = Annotated[float | None, Option("--minutes", metavar="N", help="Play for this long.")]
Bot = Annotated[str, Option("--bot", metavar="BOT", help=BOTS)]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Games at a time. Without it, one for each core.")]
Cluster = Annotated[
    str | None, Option("--cluster", metavar="ADDRESS", help="Play on the Dask cluster whose scheduler is there.")
]
With = Annotated[list[str] | None, Option("--with", metavar="ID", help="Switch a rule on. Repeats.")]
Without = Annotated[list[str] | None, Option("--without", metavar="ID", help="Switch a rule off. Repeats.")]
Set = Annotated[list[str] | None, Option("--set", metavar="ID.name=value", help="Change a rule's setting. Repeats.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object instead.")]
