"""The sheets of Carnevale."""

from gmtool.core.translation import later
from gmtool.printing.sheet_styles import Flow, SheetStyle
from gmtool.systems.carnevale.printing.reference import rules_reference
from gmtool.systems.carnevale.printing.roster import gang_roster
from gmtool.systems.carnevale.rules.gangs import Gang

STYLES = (
    SheetStyle("sheet", later("Gang roster"), (Gang,), gang_roster),
    SheetStyle("reference", later("Rules reference"), (), rules_reference, Flow.TOGETHER),
)
