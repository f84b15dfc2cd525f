"""What can be answered without a store: the rules on offer, and QR codes."""

from cinquillo.game.picking import choices, chosen, controls, fitted
from cinquillo.locales import Catalogue
from cinquillo.locales.rulebook import describe
from cinquillo.protocol.replies import Control, Explained, QrCode
from cinquillo.protocol.requests import RulesQuestion
from cinquillo.table.views import rules_state


def explain_rules(question: RulesQuestion) -> Explained:
    rules = fitted(question.game, question.house)
    return Explained(
        rules_state(rules),
        chosen(rules),
        choices(rules, question.house),
        [Control(rule.name, rule.control, rule.main, tuple(rule.resets)) for rule in controls(rules)],
        describe(rules, Catalogue(question.lang)),
    )


def qr_code(text: str) -> QrCode:
    import segno  # few launches need it

    return QrCode(["".join(map(str, row)) for row in segno.make_qr(text, error="m").matrix])
