"""The form of an attachment, and the inputs that say which attachments an item takes."""

from collections.abc import Iterable, Sequence
from typing import Any

from gmtool.core.messages import msg, series
from gmtool.core.names import slug
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.fields import LineField
from gmtool.gui.widgets.forms import (
    Form,
    Input,
    InputForm,
    ListEditor,
    choice_input,
    flag_input,
    form_input,
    list_input,
    number_input,
    prose_input,
)
from gmtool.systems.narrative.rules.library.entries import AttachmentEntry
from gmtool.systems.narrative.rules.profiles.attachments import Limits, Mod, Mounting
from gmtool.systems.narrative.rules.profiles.characteristics import Characteristic
from gmtool.systems.narrative.rules.profiles.perks import Derived
from gmtool.systems.narrative.rules.profiles.skills import named_skill
from gmtool.systems.narrative.rules.profiles.weapons import HIGHEST_NUMBER, Goods
from gmtool.systems.narrative.rules.special.rules import Effect, Rule
from gmtool.systems.narrative.rules.special.vocabulary import SETTINGS, Checks, Do, When
from gmtool.systems.narrative.rules.terms import terms
from gmtool.systems.narrative.text.attachments import attack_name, change_in_words, figure_name

_MOST = 99
_ADDED = (
    *(Do.DAMAGE, Do.CRITICAL_RATING, Do.RANGE),
    *(Do.ARMOUR_SOAK, Do.ARMOUR_DEFENCE, Do.ENCUMBRANCE, Do.HARD_POINTS),
)
_SET = (Do.SET_DAMAGE, Do.SET_CRITICAL, Do.SET_SOAK, Do.SET_DEFENCE)
_OWNERS = (Derived.MELEE_DEFENCE, Derived.RANGED_DEFENCE, Derived.CAPACITY, *Characteristic)


def mounting_inputs(goods: Goods) -> list[Input]:
    """An item's hard points, and the categories that attachments ask for."""
    points = number_input(
        "hard_points", tr("Hard points"), goods.hard_points, HIGHEST_NUMBER, optional=True
    )
    points.widget.setToolTip(tr("Without a number, a weapon or armour has half its encumbrance."))
    names = names_input("categories", tr("Categories for attachments"), goods.categories or ())
    return [points, names._replace(value=lambda: names.value() or None)]


def attachment_rows(entry: AttachmentEntry, sale: list[Input]) -> list[list[Input]]:
    figures = [
        choice_input(
            "fits", tr("Goes on"), ((sort.value, str(sort.label)) for sort in Mounting), entry.fits
        ),
        number_input("hard_points", tr("Hard points"), entry.hard_points, _MOST),
        flag_input("is_crystal", tr("Crystal"), entry.is_crystal),
    ]
    mods = ListEditor(map(_mod_form, entry.mods), tr("Add a mod"), lambda: _mod_form(Mod()))
    return [
        [*figures, *sale],
        [form_input("limits", "", _limits_form(entry.working_limits))],
        [_changes_input(entry.working_rules, tr("What it changes"))],
        [prose_input("notes", tr("What else it does"), entry.notes, 1)],
        [list_input("mods", tr("Mods"), mods)],
    ]


def names_input(key: str, title: str, names: Iterable[str], blank: str = "") -> Input:
    field = LineField(title, ", ".join(names), blank)

    def value() -> list[str]:
        return [name.strip() for name in field.text().split(",") if name.strip()]

    return Input(key, title, field, field.textEdited, value, 3)


def _limits_form(limits: Limits) -> InputForm:
    blank = tr("Separated by commas; blank for all")
    categories = names_input(
        "categories", tr("Only for these categories"), limits.categories, blank
    )
    written = (str(attack_name(key)) for key in limits.skills)
    skills = names_input("skills", tr("Or for these skills"), written, blank)
    groups = {slug(str(attack_name(key))): key.value for key in (Checks.MELEE, Checks.RANGED)}

    def ids() -> list[str]:
        return [groups.get(slug(name)) or named_skill(name).id for name in skills.value()]

    return InputForm(limits.model_dump(mode="json"), [categories, skills._replace(value=ids)])


class _ModForm(InputForm):
    """The form of one mod. It takes several lines, so each keeps its titles and a gap above it."""

    def stand_under(self, above: Form | None) -> None:
        self.setContentsMargins(0, theme.MARGIN if above else 0, 0, 0)


def _mod_form(mod: Mod) -> InputForm:
    top = [
        number_input("most", tr("How often"), mod.most, _MOST, least=1),
        prose_input("text", tr("What else it does"), mod.text, 1, 6),
    ]
    values = mod.model_dump(mode="json")
    return _ModForm(values, top, [_changes_input(mod.rules, "")], removable=True)


def _changes_input(rules: Sequence[Rule], title: str) -> Input:
    """Edits the effects of the `always` rules, and keeps any other rule as it is."""
    others = [rule.model_dump(mode="json") for rule in rules if rule.when is not When.ALWAYS]
    effects = [effect for rule in rules if rule.when is When.ALWAYS for effect in rule.do]
    editor = ListEditor(
        map(_change_form, effects),
        tr("Add a change"),
        lambda: _change_form(Effect(what=Do.DAMAGE)),
        spacing=theme.TIGHT,
    )

    def value() -> list[dict[str, Any]]:
        do = [row | row.pop("change") for row in editor.value()]
        return [*([{"when": When.ALWAYS.value, "do": do}] if do else []), *others]

    return Input("rules", title, editor, editor.edited, value)


def _change_form(effect: Effect) -> InputForm:
    qualities = sorted(terms("quality"), key=lambda key: slug(str(terms("quality")[key])))
    kinds: list[tuple[Do, str]] = [
        *((what, "") for what in (*_ADDED, *_SET)),
        *((what, key) for what in (Do.QUALITY, Do.SET_QUALITY) for key in qualities),
        *((Do.FIGURE, figure) for figure in _OWNERS),
        *((Do.FIGURE, figure) for figure in terms("vehicle_figure")),
        (effect.what, effect.of),
    ]
    choices = [
        ({"what": what.value, "of": str(of)}, _change_name(what, of))
        for what, of in dict.fromkeys(kinds)
    ]
    chosen = {"what": effect.what.value, "of": effect.of}
    inputs = [
        choice_input("change", tr("Change"), choices, chosen, 4),
        number_input("amount", tr("Amount"), effect.amount, HIGHEST_NUMBER, least=-HIGHEST_NUMBER),
    ]
    return InputForm(effect.model_dump(mode="json") | {"change": chosen}, inputs, removable=True)


def _change_name(what: Do, of: str) -> str:
    if what in (Do.SET_SKILL, Do.LONGEST_RANGE):
        return str(change_in_words(Effect(what=what, of=of)))
    name = figure_name(what, of)
    if of in terms("vehicle_figure"):
        name = series((msg("Vehicle"), name), " · ")
    if what is Do.LEAST_QUALITY:
        return tr("{figure}: at least", figure=name)
    return (
        tr("{figure}: set to", figure=name)
        if what in SETTINGS
        else tr("{figure}: add", figure=name)
    )
