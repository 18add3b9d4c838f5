"""The tracker's Check tab."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from PySide6.QtWidgets import QMenu

from gmtool.core.dice import Chance
from gmtool.core.messages import Argument, first_few
from gmtool.core.records import Entry
from gmtool.core.translation import tr
from gmtool.gui.look import theme
from gmtool.gui.widgets.buttons import Button, bind, menu_button
from gmtool.gui.widgets.fields import Choice, NumberField, check_box
from gmtool.gui.widgets.labels import label
from gmtool.gui.widgets.layouts import STRETCH, holder, row
from gmtool.gui.widgets.menu_items import with_key
from gmtool.gui.widgets.odds import Statistic
from gmtool.systems.narrative.actions import checks as check_actions
from gmtool.systems.narrative.actions import party
from gmtool.systems.narrative.gui.tracker.panels.attempt_panel import AttemptPanel
from gmtool.systems.narrative.gui.tracker.person_finder import PersonFinder
from gmtool.systems.narrative.gui.tracker.play import Play
from gmtool.systems.narrative.gui.tracker.social.appeals import AppealList
from gmtool.systems.narrative.rules.combat.rolls.attempts import Attempt
from gmtool.systems.narrative.rules.combat.rolls.skill_checks import Check, Purpose
from gmtool.systems.narrative.rules.combat.rolls.spending import Offer
from gmtool.systems.narrative.rules.combat.social.persuasion import chances_to_sway, stakes
from gmtool.systems.narrative.rules.combat.social.talk import CROWDS, crowd_name
from gmtool.systems.narrative.rules.combat.uses import turn_rules
from gmtool.systems.narrative.rules.combat.uses.crowds import whom_of
from gmtool.systems.narrative.rules.combat.uses.turn_rules import TurnRule
from gmtool.systems.narrative.rules.dice import odds
from gmtool.systems.narrative.rules.dice.dice import Symbols
from gmtool.systems.narrative.rules.dice.pools import Difficulty
from gmtool.systems.narrative.rules.options import is_star_wars
from gmtool.systems.narrative.rules.profiles.profiles import Adversary
from gmtool.systems.narrative.rules.profiles.situations import SOCIAL_SKILLS
from gmtool.systems.narrative.rules.special.vocabulary import Whom
from gmtool.systems.narrative.text import wording
from gmtool.systems.narrative.text.dice import chances, force_chances
from gmtool.systems.narrative.text.offers import in_brief
from gmtool.systems.narrative.text.rules import check_name

Aim = tuple[Purpose | None, str | None]
"""What a check is for: a purpose with the id of its skill or injury, or a special rule's key."""

Level = Difficulty | int | None
"""What sets a check's difficulty: a level, the size of a crowd or, with None, an opponent."""

_MOST_FORCE_DICE = 12


class CheckPanel(AttemptPanel):
    """Prepares a skill, healing or recovery check, against a difficulty or an opponent."""

    action = check_actions.make

    def __init__(self, play: Play) -> None:
        super().__init__(play, tr("Check"))
        self.what: Choice[Aim] = Choice(tr("Skill"))
        self.difficulty: Choice[Level] = Choice(tr("Difficulty"))
        self.opposed_by: Choice[str] = Choice(tr("Opposing skill"))
        self.opponent = PersonFinder(play, tr("Opponent"), (self.opposed_by, 2))
        self.opponent.field.setToolTip(with_key(tr("Find an opponent"), "Shift+O"))
        self.appeals = AppealList(play)
        self.harmless = check_box(tr("No strain"))

        self.secret, self.incidental = check_box(tr("Secret")), check_box(tr("Takes no action"))
        self.no_kit = check_box(tr("No medical kit"))
        self.force = NumberField(tr("Force dice"), 0, 0, _MOST_FORCE_DICE)
        self._force_row = holder(row(label(tr("Force dice"), role="muted"), self.force))
        self.party_button = Button(
            tr("The whole party, in secret"), self._for_the_party, key="Shift+R"
        )
        self.affected = menu_button(tr("Who is affected"), self._fill_affected, " ")
        self._rule: TurnRule | None = None
        self.parts.extra_row.addWidget(self.secret)

        choices = row((self.what, 3), (self.difficulty, 2), spacing=theme.TIGHT)
        self.lay_out(
            choices,
            self.opponent,
            self.affected,
            row(self.incidental, self.harmless, self.no_kit, STRETCH, self._force_row),
            self.party_button,
        )
        self._setup.items.addWidget(self.appeals)
        self._force_row.setVisible(is_star_wars(play.fight.rule_set))

        bind(self, "J", self.what.showPopup, name=tr("Choose the skill of a check, by typing"))
        bind(self, "Shift+O", self._find_opponent, name=tr("Find an opponent"))
        bind(self, "Left", lambda: self._shift(-1))
        bind(self, "Right", lambda: self._shift(1))
        self.what.setToolTip(with_key(tr("Skill"), "J"))
        self.what.chosen.connect(self._choose_what)
        self.difficulty.chosen.connect(self._choose_difficulty)
        self.opponent.chosen.connect(self._choose_opponent)
        self.harmless.clicked.connect(lambda is_on: play.revise(harmless=is_on))
        self.opposed_by.chosen.connect(lambda key: play.revise(opposed_by=key))
        self.secret.clicked.connect(lambda is_on: play.revise(secret=is_on))
        self.incidental.clicked.connect(lambda is_on: play.revise(incidental=is_on))
        self.no_kit.clicked.connect(lambda is_on: play.revise(has_kit=not is_on))
        self.force.valueChanged.connect(
            lambda count: play.revise(force=max(count, int(play.draft.skill is None)))
        )

    def show_controls(self, attempt: Attempt) -> None:
        assert isinstance(attempt, Check)
        draft = self.play.draft
        detail = {Purpose.SKILL: draft.skill, Purpose.INJURY: draft.injury}.get(draft.purpose)
        self.what.offer(
            self._aims(attempt), (None, draft.rule) if draft.rule else (draft.purpose, detail)
        )
        self._show_rule(attempt)

        is_skill = draft.purpose is Purpose.SKILL and draft.skill is not None and not draft.rule
        self._show_difficulty(attempt, is_shown=is_skill)

        is_treatment = draft.purpose in (Purpose.MEDICINE, Purpose.INJURY)
        is_aimed = attempt.target.id != attempt.actor.id and not attempt.has_an_outsider
        self.show_target(is_treatment or is_aimed)
        self.secret.setChecked(draft.secret)
        self.incidental.setChecked(draft.incidental)
        self.incidental.setVisible(attempt.fight.has_turns and not draft.rule)
        self.harmless.setChecked(draft.harmless)
        self.harmless.setVisible(attempt.could_sway)
        self.no_kit.setChecked(not draft.has_kit)
        self.no_kit.setVisible(is_treatment)
        self.force.show_number(draft.force)

    def show_odds(self, attempt: Attempt) -> None:
        summary = odds.summary(attempt.pool, attempt.added)
        shown: tuple[Chance, ...] = chances(summary)[:3] if attempt.pool.is_check else ()
        if isinstance(attempt, Check) and attempt.sways:
            shown = (shown[0], *_to_sway(attempt, summary.successes))

        self.odds.show_figures(
            list(
                map(
                    Statistic.of,
                    (*shown[: 1 if attempt.pool.force else 3], *force_chances(attempt.pool)),
                )
            )
        )
        self.histogram.show_chances(summary.successes if shown else {})

    def show_result(
        self, attempt: Attempt, result: Symbols, taken: Sequence[tuple[Offer, int]]
    ) -> None:
        assert isinstance(attempt, Check)
        self.appeals.show_check(attempt, None if self.play.has_roll else len(self.offers.rows))

    def press_rule(self, index: int) -> None:
        if self.play.has_roll or index < len(self.offers.rows):
            super().press_rule(index)
        else:
            self.appeals.press(index - len(self.offers.rows))

    def verdict(self, attempt: Attempt, result: Symbols) -> Argument:
        return wording.verdict(result, is_check=attempt.pool.is_check)

    def notes(self, attempt: Attempt) -> list[Argument]:
        if isinstance(attempt, Check) and attempt.sways:
            return [stakes(attempt.target)]

        use = self._rule.use if self._rule else None
        return [in_brief(use, attempt.fight.rule_set)] if use else []

    def _show_difficulty(self, check: Check, *, is_shown: bool) -> None:
        levels: list[tuple[Level, str]] = [(level, str(level.label)) for level in Difficulty]
        crowds = (*CROWDS, CROWDS[-1] + 1) if check.is_social else ()
        levels += [(None, tr("Opposed")), *((size, str(crowd_name(size))) for size in crowds)]
        self.difficulty.offer(levels, None if check.opposed else check.crowd or check.difficulty)
        self.difficulty.setVisible(is_shown)
        is_common = not (check.opposed or check.crowd or check.fight.is_social)
        self.party_button.setVisible(is_shown and is_common)

        self.opponent.setVisible(check.opposed is not None and is_shown)
        if (opposed := check.opposed) and is_shown:
            self.opponent.show_name(opposed.profile.name)
            skills = opposed.profile.sheet_skills(
                check.fight.options.listed_skills(check.fight.rule_set)
            )
            names = {
                skill.id: str(skill.label)
                for skill in (*skills, opposed.profile.skill(opposed.skill_id))
            }
            self.opposed_by.offer(names.items(), opposed.skill_id)

    def _show_rule(self, check: Check) -> None:
        self._rule = rule = check.rule
        has_a_crowd = rule is not None and whom_of(rule.use.rule) in (Whom.ALLIES, Whom.FOES)
        self.affected.setVisible(has_a_crowd)
        if rule and has_a_crowd:
            names = first_few([fighter.name for fighter in rule.people(check.fight)], 3)
            self.affected.set_label(tr("For: {names}", names=str(names) or "–") + " ▾")

    def _fill_affected(self, menu: QMenu) -> None:
        """Lists a side, with those ticked whom the rule goes to, as far as its number reaches."""
        fight, actor = self.play.fight, self.play.actor
        if self._rule is None or actor is None:
            return

        side = actor.side if whom_of(self._rule.use.rule) is Whom.ALLIES else actor.side.other
        ticked = [fighter.id for fighter in self._rule.people(fight)]
        self.offer_targets(
            menu, (fighter for fighter in fight.on(side) if fighter.id != actor.id), ticked
        )

    def _aims(self, check: Check) -> list[tuple[Aim, str]]:
        patient, rule_set = check.target, check.fight.rule_set
        aims: list[tuple[Aim, str]] = [
            ((Purpose.MEDICINE, None), tr("Treat the wounds of {name}", name=patient.name))
        ]
        aims += [
            ((Purpose.INJURY, injury.id), tr("Heal: {injury}", injury=injury.label))
            for injury in patient.profile.injuries
        ]
        if patient.is_vehicle:
            aims.clear()
        aims.append(((Purpose.RECOVERY, None), tr("Recover strain")))
        aims += [
            ((None, use.key), f"{use.held.name} ({check_name(use.rule.check)})")
            for use in turn_rules.on_offer(check.fight, check.actor)
            if use.rule.check
        ]
        if is_star_wars(rule_set):
            aims.append(((Purpose.SKILL, None), tr("Force dice alone")))

        skills = check.actor.profile.sheet_skills(check.fight.options.listed_skills(rule_set))
        aims += [((Purpose.SKILL, skill.id), str(skill.label)) for skill in skills]
        if check.fight.is_social:
            aims.sort(key=lambda aim: aim[0][1] not in SOCIAL_SKILLS)
        return aims

    def _choose_what(self, aim: Aim) -> None:
        purpose, detail = aim
        if purpose is None:
            self.play.revise(self.play.draft.for_rule(detail or ""))
        elif purpose == Purpose.SKILL:
            self.play.revise(self.play.draft.for_skill(detail, self.play.fight))
        else:
            self.play.revise(purpose=Purpose(purpose), injury=detail, changes={}, rule=None)

    def _choose_difficulty(self, level: Level) -> None:
        play, draft = self.play, self.play.draft.unopposed()
        if isinstance(level, int):
            play.revise(draft, opposed=False, crowd=level)
        elif level is not None:
            play.revise(draft, opposed=False, difficulty=Difficulty(level))
        else:
            # Nobody opposes themselves, so with no other target the first adversary stands in.
            is_alone = draft.target == draft.actor
            adversaries = play.campaign.view().search(Adversary, "") if is_alone else []
            play.revise(draft, opposed=True, opponent=next((e.id for e in adversaries), None))

    def _find_opponent(self) -> None:
        if self.difficulty.isVisible() and self.opponent.isHidden():
            self._choose_difficulty(None)
        if self.opponent.isVisible():
            self.opponent.start()

    def _choose_opponent(self, entry: Entry) -> None:
        draft = self.play.draft.unopposed().but(opposed=True)
        is_here = self.play.fight.get(entry.id) is not None
        self.play.revise(draft.but(target=entry.id) if is_here else draft.but(opponent=entry.id))

    def _shift(self, step: int) -> None:
        index = self.difficulty.currentIndex() + step
        if self.difficulty.isVisible() and 0 <= index < self.difficulty.count():
            self.difficulty.setCurrentIndex(index)
            self._choose_difficulty(self.difficulty.value())

    def _for_the_party(self) -> None:
        self.play.do(
            party.check(
                encounter=self.play.id,
                skill=self.play.draft.skill or "",
                difficulty=self.play.draft.difficulty,
            )
        )


def _to_sway(check: Check, successes: Mapping[int, Fraction]) -> list[Chance]:
    found = chances_to_sway(check.target, successes)
    return [Chance(stance.value, stance.label, chance) for stance, chance in found.items()]
