"""Short ways to look at goods and money."""

from collections import Counter

from gmtool.systems.narrative.rules.characters.goods.holdings import holdings_of
from gmtool.systems.narrative.rules.characters.goods.owners import find_owner


def held(table, who):
    counts = Counter()
    for holding in holdings_of(find_owner(table.view, who)):
        counts[holding.name] += holding.count
    return dict(counts)


def money(table, who):
    return find_owner(table.view, who).credits


def ledger(table, who):
    rows = find_owner(table.view, who).money_statement()
    return [(str(row.label), row.amount, row.balance) for row in rows]
