"""The caballo: a rider on a high-stepping horse with an arched neck."""

from . import heads
from .arms import fist
from .costumes import COSTUMES, Costume
from .palette import BROWN, GOLD, GREY, INK, SAND, SKIN, SLATE, UMBER, WHITE
from .svg import at, cord, disc, dots, group, line, oval, shape, use

ARMS = {
    "o": "M58 60L69 58L75 45L82 48C80 56 77 65 72 67L60 71Z",
    "c": "M58 60L68 57L75 41L82 44C79 54 77 64 72 67L60 71Z",
    **dict.fromkeys("eb", "M58 60L68 59L73 53L79 57Q76 65 71 67L60 71Z"),
}


def _horse(c: Costume, *, dappled: bool) -> str:
    far_legs = (
        "M30 128C33 140 40 144 37 153L41 158L45 171L46 174H52L49 168L45 153C50 146 53 138 52 128ZM68 126"
        "C69 138 72 144 71.5 152L72.5 156L72 169L73 174H79L77 168L77.3 156C79.5 152 78 148 79.5 144"
        "L84 124Z"
    )
    body = (
        "M92 62C98 62 102 67 104 72L112.5 87C115 91 112.5 96 108.5 96C105 96.5 103.5 94 102 91.5"
        "C98 89 94 88 91.5 84C91 92 96 98 96 106C101 102 106 100 109.5 102C113 103.5 112.5 107 111.5 109"
        "L107.5 119L105 122.5L100.5 119L103.5 115.5L105.5 109C100 112 95 118 90 122C86 130 80 133 72 134"
        "C62 137 52 136 43 132C41 141 33 147 28.5 154L27.5 168L29.5 174H23L22 169L22 157L20.5 151"
        "C25 146 24 140 22 134C15 122 17 106 32 103C42 101 54 107 64 97C67 78 76 62 92 62Z"
    )
    return "".join(
        [
            shape(
                "M25 107C14 100 8 111 9.5 124C10.5 135 11 143 8.5 152Q12 151 13 148Q14 156 12.5 162"
                "C22 153 20 140 19 130Q18 117 25 112Z",
                c.mane,
            ),
            shape(far_legs, c.horse_shade),
            shape("M92 63L95.5 54.5Q99 60 97.5 66Z", c.horse_shade),
            shape(body, c.horse),
            shape(
                "M22.5 173H29.5L32 178H22ZM45.5 173H52L55 178H45.5ZM72.5 173H79L81 178H72Z"
                "M100.8 118.3L105.7 122.2L101 125.5L97 121Z",
                SLATE,
            ),
            line("M91.5 84Q89 79 92 75M43 132Q45 125 42 119M90 122Q84 122 82 117M111 93L106.5 91.5", 0.8),
            shape(
                "M92 61.5C76 57 66 70 63 82L60 97Q67 97 69 91Q74 90 73.5 83Q79 82 78.5 75"
                "Q84 75 84.5 69Q89 69 92 61.5Z",
                c.mane,
            ),
            shape("M87.5 66Q86 59 88.5 54Q94 58 93 65", c.horse),
            shape("M93 62Q102 61 103.5 71Q96 70 93 62Z", c.mane),
            dots(3, INK, (99, 75)),
            dots(0.9, WHITE, (99.4, 74.5)),
            line("M87 64Q78 65 75 72M79 68Q71 74 69.5 82M70 76Q66 84 65 92", 0.8, c.horse_shade),
            dots(2.6, c.horse_shade, (26, 113), (32, 109), (31, 117), (25, 121), (36, 122), (30, 126))
            if dappled
            else "",
            dots(1.7, INK, (110.3, 88.8)),
            line("M90.5 67Q94 80 102.5 89M101.5 90.5L108.5 82", 1.6, c.lining),
            cord("M70 104Q82 112 94.5 104", 2.6, c.cloak),
            disc(86, 111, 2.8, GOLD),
            shape("M36 102Q54 104 68 96C71 106 71 116 69 126Q54 131 40 126Q40 112 36 102Z", GOLD),
            shape(
                "M39.5 102Q54 104 65 98C67.5 106 67.5 115 66 123.5Q54 127.5 43 123.5Q43 112 39.5 102Z",
                c.cloak,
                stroke_width=0.6,
            ),
            line("M103 89.5Q86 100 66 88", 1.3, UMBER),
            disc(103, 89.5, 1.7, GOLD, stroke_width=0.7),
        ]
    )


def _emblem(suit: str) -> str:
    if suit == "o":
        return use("es-coin", at(93, 29.5, 0.92)) + fist(79.5, 44.5, -50)
    if suit == "c":
        return use("es-cup", at(84, 30.5, 0.9, 8)) + fist(81.5, 40.5)
    name = "es-sword-short" if suit == "e" else "es-club-short"
    return use(name, at(89.5, 35, 0.94, 34)) + fist(77, 53.5, 34)


def picture(suit: str) -> str:
    c = COSTUMES[suit]
    hat = heads.helmet(GREY, c.cloak) if suit == "e" else heads.brimmed_hat(c.cloak, c.trim)
    arm = ARMS[suit]
    return "".join(
        [
            oval(48, 177, 33, 3.5, SAND, stroke="none"),
            shape("M49 58C36 60 28 76 12 80Q18 86 16 93Q26 91 30 98Q38 94 46 97Z", c.cloak),
            line("M40 70Q33 81 23 86M41 79Q38 87 33 92", 1.2, c.lining),
            shape(arm, c.coat),
            _horse(c, dappled=suit == "e"),
            shape("M48 98L60 96C66 101 71 106 70 112L66 125L58 123L60.5 113C53 111 47 107 48 98Z", c.hose),
            shape("M58.5 119L67 121L63.5 134C65 137 70 137 71.5 140.5Q63 142.5 56 139L57.5 133Z", BROWN),
            shape("M57.5 115.5L69.5 118L68 123L57 120.5Z", c.trim),
            cord("M63.5 136L62.5 141", 1.2, GOLD),
            shape(
                "M49 57L43 62C42 72 45 80 45 88C42 93 40 99 40 104Q56 109 66 99L61 88"
                "C63 80 65 70 63 61L58 57Z",
                c.coat,
            ),
            shape("M40.5 100Q55 105 64 95.5L66 99Q56 109 40 104Z", c.trim),
            shape("M45 86Q53 88 61.5 86L62 90Q53 92.5 44 90Z", UMBER),
            cord("M60.5 62L50 84", 2.4, c.trim),
            shape("M42 66C39 74 40 82 44 85Q52 89 61 90L62.5 83L50 79L51 67Z", c.coat),
            shape("M43 60C50 57 55 65 52 71Q45 75 39.5 70Q38.5 63 43 60Z", c.trim),
            shape("M59.5 81.5L63 82.5L61.5 91L57.5 90.3Z", WHITE),
            shape("M63 83.5C70 82 72 91 65 91L61.7 90Z", SKIN),
            _emblem(suit),
            group(
                heads.youth("es-face", c.hair),
                heads.moustache(c.hair),
                hat,
                transform=at(55, 45, 0.9),
                stroke_width=1,
            ),
            shape("M50 56.5Q55 60 60 56.5L62.5 59.5Q55 65 47.5 59.5Z", WHITE),
        ]
    )
