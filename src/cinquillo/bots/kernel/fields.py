"""The offset of each field in the kernel's arrays. Sets of cards are masks, as in `game`."""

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
    LEFT,  # how many players are still in
    DECK,
    LENGTH,  # how many cards are in a row
    OPENING,
    SCORING,
    PLAIN,  # the round ends with the first empty hand, and no move does more than lay a card
    STEADY,  # a card's score never changes during a round; see grades.py
    HAS_POLICY,
    LIMIT,  # the target, or 0
    BID_PER_CARD,
    BID_PER_ANCHOR,
    EASY_BID,
    NEXT,  # by seat: the seat that plays after it
) = range(len(COPIED), len(COPIED) + 13)
IS_IN = NEXT + SEATS  # by seat
VALUES = IS_IN + SEATS  # by position in a row: the face value
SKIP_WEIGHTS = VALUES + 16  # for each manner, the five weights used in games with skips
MIXES = SKIP_WEIGHTS + 10  # for each style, its odds of CAREFUL and of CASUAL, out of ODDS
ROW_GRADES = MIXES + 8  # if STEADY, by manner and a hand's cards in one row: 16 bits of each of GRADES

SCORINGS = ("points", "wins", "penalty", "chips", "stranded", "places")
POINTS, WINS, PENALTY, CHIPS, STRANDED, PLACES = range(len(SCORINGS))

# A rival's style chooses each card in one of three manners, by lot. The expert's own playouts follow one of
# two learned tables: for rivals who think, or for rivals who play at random.
EASY, NORMAL, HARD, SOUND, LEARNED, LEARNED_FOR_EASY = range(6)
RIVAL_STYLES = 4
ALIKE = RIVAL_STYLES  # in `priors`, after the styles: the chance that all rivals share one
APART = RIVAL_STYLES  # in `weights`, after the styles: a rival's weight when each has its own
REPUTATIONS = ALIKE + 1  # in `priors`, by seat and style: how well it fits the earlier rounds
CAREFUL, CASUAL, BY_LOT = range(3)
ODDS = 1 << 16

# `state`: a round in play. The hands come first, by seat.
(
    TABLE,
    OPEN,  # 0 once the round is over
    ANCHORS,
    TURN,
    DRAWN,
    STOCK_END,
    UNSOLD,  # the anchors not yet sold; the lowest is being auctioned
    BID,
    BUYER,
    BIDDERS,  # a mask with a bit for each seat
    AUCTION_OPENER,
    LEADER,  # who plays first after the auctions
    OPENERS,  # by suit: the seat that opened it
) = range(SEATS, SEATS + 13)
PAID = OPENERS + 4  # by seat: chips, fees or bids; under PLACES, what going out scored
STYLE = PAID + SEATS  # by seat
OWED = STYLE + SEATS  # by seat: its total before this round, which limits its bids
GRADES, GRADE_BITS = OWED + SEATS, 4  # by manner and bit
STOCK = GRADES + BY_LOT * GRADE_BITS  # the cards from DRAWN to STOCK_END are left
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

# `match`, in floats. The first are `encoding.Aims`. USUAL is about what a round moves the scores by.
ROUND_WORTH, FORESIGHT, HELD, TARGET, ROUNDS_LEFT, USUAL, TOTALS = range(7)  # TOTALS is by seat

# The columns of `piles`, `loose` and `choices`; see evidence.py.
CARDS, ALLOWED, OWNER, PILE_SIZE = range(4)
BIT, PILE, LOOSE_SIZE = range(3)
LAID, TABLE_THEN, OPEN_THEN, DRAWN_TO, CHOICE_SIZE = range(5)

NO_MOVE = -1  # in place of a card to try: play on from the position as it is
