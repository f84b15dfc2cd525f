"""The house rules on offer for a game, and the rules in words."""

from cinquillo.game.picking import carried_over, choices, chosen, controls, fitted, offers
from cinquillo.game.questions import questions
from cinquillo.locales import Catalogue
from cinquillo.locales.rulebook import by_topic
from cinquillo.protocol.replies import Control, Explained, HomeAnswer, HomeQuestion
from cinquillo.protocol.requests import RulesQuestion
from cinquillo.service.calls import call
from cinquillo.table.views import rules_state


@call("explainRules", "POST rules", repeat="always", compressed=True)
def explain_rules(question: RulesQuestion) -> Explained:
    """Returns a game's rules in words, and each house rule's valid choices. Rules that do not fit are
    dropped."""
    house = carried_over(question.was, question.game, question.house) if question.was else question.house
    rules = fitted(question.game, house)
    optional = {rule for rule, each in offers(rules).items() if each.default is None and each.unset is None}
    told = by_topic(rules, Catalogue(question.lang))
    return Explained(
        rules_state(rules),
        chosen(rules),
        choices(rules, house),
        [
            Control(rule.name, rule.control, rule.main, rule.resets, rule.name in optional)
            for rule in controls(rules)
        ],
        [sentence for _, sentence in told],
        [
            HomeQuestion(name, [HomeAnswer(*answer) for answer in answers], details)
            for name, answers, details in questions(rules)
        ],
        [topic for topic, _ in told],
    )
