"""Where each thing lies in the kernel's arrays of integers. Sets of cards are masks, as in `game`."""

SEATS = 8

# `game`: the rules, who is still in, and how the built-in levels behave. It starts with these attributes of
# `Rules`, as they are. HAND_SIZE is 0 when every card is dealt.
COPIED = (
    "players",
    "anchors",
    "cards_each",
    "skips",
    "teams",
    "auctions",
    "losers_pay",
    "bonus",
    "ante",
    "pass_fee",
)
PLAYERS, FIXED_ANCHORS, HAND_SIZE, SKIPS, TEAMS, AUCTIONS, LOSERS_PAY, BONUS, ANTE, PASS_FEE = range(
    len(COPIED)
)
(
    LEFT,  # how many are still in
    DECK,
    LENGTH,  # of a row
    OPENING,
    SCORING,
    PLAIN,  # the round ends with the first empty hand, and no move does more than lay a card
    HAS_POLICY,
    BID_PER_CARD,
    BID_PER_ANCHOR,
    EASY_BID,
    NEXT,  # by seat
) = range(len(COPIED), len(COPIED) + 11)
IS_IN = NEXT + SEATS  # by seat
VALUES = IS_IN + SEATS  # by position in a row
SKIP_WEIGHTS = VALUES + 16  # five for each manner
MIXES = SKIP_WEIGHTS + 10  # for each style, its odds of CAREFUL and of CASUAL, out of ODDS
GAME_SIZE = MIXES + 8

SCORINGS = ("points", "wins", "penalty", "chips", "stranded", "places")
POINTS, WINS, PENALTY, CHIPS, STRANDED, PLACES = range(len(SCORINGS))

# A rival's style chooses each card in one of three manners, by lot. The expert's own playouts follow one of
# two learned tables: for rivals who think, or for rivals who play at random.
EASY, NORMAL, HARD, SOUND, LEARNED, LEARNED_FOR_EASY = range(6)
RIVAL_STYLES = 4
ALIKE = RIVAL_STYLES  # in `priors`, after the styles: the chance that all rivals share one
APART = RIVAL_STYLES  # in `weights`, after the styles: a rival's weight when each has its own
CAREFUL, CASUAL = range(2)
ODDS = 1 << 16

# `state`: a round in play. The hands come first, by seat.
TABLE, OPEN, ANCHORS, TURN, DRAWN, STOCK_END, OPENERS = range(SEATS, SEATS + 7)  # OPEN is 0 once it is over
PAID = OPENERS + 4  # by seat: chips, fees or bids; under PLACES, what going out scored
STYLE = PAID + SEATS  # by seat
STOCK = STYLE + SEATS  # the cards from DRAWN to STOCK_END are left
STATE_SIZE = STOCK + 52

# `scores`: the worth of laying a card, by manner or context, then by the cards held beyond it.
# An arm's index is those cards' bits under a 1 that marks its length; 0 is "no arm".
ARMS = 1 << 13
UP, DOWN, OWN = 0, ARMS, 2 * ARMS
MANNER_SIZE = OWN + 16
PARTNER = 2  # added to CAREFUL and CASUAL: what a partner's opening the suit changes
POLICY = 4 * MANNER_SIZE
POLICY_UP, POLICY_DOWN, POLICY_ROW = 0, 64, 96
POLICY_CONTEXTS = 4 * 10 + 8 * 8 * 2 + 5 * 8 + 4 * 4 * 4
POLICY_SCALE = 256  # log odds are stored as whole numbers
POLICY_SIZE = POLICY_CONTEXTS * POLICY_ROW
SCORES_SIZE = POLICY + 2 * POLICY_SIZE

# `match`, in floats. USUAL is about what a round moves the scores by, and TOTALS is by seat.
TARGET, ROUNDS_LEFT, USUAL, TOTALS = range(4)

# The columns of `piles`, `loose` and `choices`; see evidence.py.
CARDS, ALLOWED, OWNER, PILE_SIZE = range(4)
BIT, PILE, LOOSE_SIZE = range(3)
LAID, TABLE_THEN, OPEN_THEN, DRAWN_TO, CHOICE_SIZE = range(5)

NO_MOVE = -1  # in place of a card to try: play on from the position as it is
