"""The search branch's commands. Each imports its work only when it runs."""

from lexloom.terminal.moves import Comparison, Side
from lexloom.terminal.options import AddCommand, Options, add_decisions, add_results

EXPORTS = (
    "opensearch", "solr", "solr-field-type", "querqy", "meilisearch", "typesense", "elasticsearch",
    "elasticsearch-api",
)  # fmt: skip


def add_commands(add: AddCommand) -> None:
    parser = add("rules", _rules)
    parser.add_argument("query", nargs="+", metavar="QUERY", help="a word, or a whole query")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_decisions(parser)
    add_results(parser)


def _rules(options: Options) -> None:
    """Show the search rules that a query sets off."""
    from lexloom.search.display import print_rules

    print_rules(options)


def export(options: Options) -> None:
    from lexloom.search.export import command

    command.export(options)


def compare(old: Side, new: Side, options: Options) -> Comparison:
    from lexloom.search import diff

    return diff.compare(old, new)


def announce(output: str) -> None:
    from lexloom.search.display import print_summary

    print_summary(output)
