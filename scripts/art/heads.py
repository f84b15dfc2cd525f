"""Faces, hair and headgear for both decks, centred between the eyes and about 20 units wide."""

from .geometry import pair, whole
from .palette import BLUSH, GOLD, GREEN, INK, RED, SKIN, WHITE, WINE
from .svg import disc, dots, line, patch, shape, use

SKULL = "M-9.5-5C-9.5-14 9.5-14 9.5-5V1C9.5 8 5 12.3 .8 12.3C-4 12.3-9.5 8-9.5 1Z"


def face() -> str:
    """A face turned a little to the right, toward the emblem."""
    return (
        shape("M-4 8V16Q0 19 4.5 16V8Z", SKIN)
        + shape(SKULL, SKIN)
        + dots(3.8, BLUSH, (-5.2, 4.4), (6.4, 4.4))
        + line("M-3.1-.6v.9M5-.6v.9", 2.1, INK)
        + line("M-5.6-3.2Q-3.5-4.8-1.3-3.7M3.2-3.7Q5.3-4.8 7.3-3.2M1.5 .8L2.6 4L1 4.6", 0.75)
        + line("M-1.8 7.3Q1 9.7 3.8 7.3", 1, WINE)
    )


def youth(face_id: str, hair: str) -> str:
    return (
        shape("M-10-9C-14-3-12 3-14.5 7C-15 12-8 13-5 10H6C9 13 15 11 14 6.5C12 3 13.5-3 10-9Z", hair)
        + use(face_id)
        + shape(
            "M-10 3C-13-8-8-13 0-13C8-13 12.5-8 10 2C9-2 8.5-5 6.5-7C2-5-3-5.5-6-7C-8-4-8.5 0-10 3Z", hair
        )
    )


def beard(hair: str) -> str:
    return (
        shape(
            "M-9.7 1C-8 6-5 7-3 7H5C7 7 9 5 9.7 1C12 9 10 14 7.5 16Q6 21 3.5 20.5L1 24L-1.5 20.5"
            "Q-5 21-6.5 16C-10 14-12 9-9.7 1Z",
            hair,
        )
        + patch("M-1.6 8H3.6Q3 10.6 1 10.6Q-1 10.6-1.6 8Z", WINE)
        + shape(
            "M1 5.6C-2 4-3.5 7.5-6.5 7C-5 10.5-1 9.5 1 7.6C3 9.5 7 10.5 8.3 7C5.5 7.5 4 4 1 5.6Z",
            hair,
            stroke_width=0.7,
        )
        + line("M-3.5 13Q-3.5 16-2 18M1 14V19M5.3 13Q5.3 16 4 18", 0.5)
    )


def moustache(hair: str) -> str:
    d = "M1.3 5.4C-1 4-3 7-6 4.6C-5 8-1 7.6 1.3 6.4C3.5 7.6 7 8 8 4.6C5.5 7 3.5 4 1.3 5.4Z"
    return shape(d + "M-.8 10.5H3L1.2 15Z", hair, stroke_width=0.5)


def crown(velvet: str) -> str:
    return (
        shape(whole("M0-23C6-23 11-20 10-12L0-12"), velvet)
        + shape(whole("M0-24.5L3.5-16L7.5-21.5L9-15L14-20.5L10.6-9L0-9"), GOLD)
        + shape(whole("M0-12Q6-12 11.3-10.5L10.6-6.3Q6-7.8 0-7.8"), GOLD)
        + dots(2.3, RED, (0, -9.9), (-8, -9), (8, -9))
        + dots(1.8, GREEN, (-4, -9.7), (4, -9.7))
        + disc(0, -25.5, 2, GOLD)
    )


def cap(cloth: str, band: str, feather: str = WHITE) -> str:
    return (
        shape("M-5-14C-8-25 2-30 14-26C10-25 11-23 8-22C8-19 4-19 3-15Z", feather)
        + line("M-2-16Q-1-24 8-25", 0.6)
        + shape("M-10-7C-19-10-14-18-2-18.5C9-19.5 18-15 11-8Z", cloth)
        + shape("M-11-9.5Q0-13.5 11-10.5L10.6-7Q0-10-10.6-5.8Z", band)
    )


def brimmed_hat(cloth: str, band: str, feather: str = WHITE) -> str:
    return (
        shape("M3-16C4-28-8-31-13-23C-15-20-14-16-13-14C-11-19-8-20-5-15Z", feather)
        + shape("M-9-9C-10-23 9-24 9.5-10Z", cloth)
        + shape("M-9-13Q0-16 9-14L9.5-9H-9Z", band)
        + shape("M-16-6C-10-13 8-14 17-11C14-5 4-9-4-7.5Q-11-4-16-6Z", cloth)
    )


def helmet(steel: str, plume: str) -> str:
    return (
        shape("M2-18C3-29-10-30-13-22Q-15-18-13-13C-10-20-7-20-4-17Z", plume)
        + shape("M-10.5-7C-11-17-4-20 0-21C4-20 11-17 10.5-7Z", steel)
        + line("M-6-11Q-5.5-16-2-17.5", 1.4, WHITE)
        + shape(whole("M0-10.5Q9-9 15-12Q13-5 9-6Q4-7.5 0-7.3"), GOLD)
    )


def long_hair(face_id: str, hair: str) -> str:
    return (
        shape(whole("M0-13C13-14 14-2 13.5 4C13 10 18 13 16 18Q14 22 10 23C11 18 5 18 4.5 12L0 12"), hair)
        + use(face_id)
        + patch("M-4.6 15H5L6 20H-6Z", SKIN)
        + shape(pair("M0-13C9-13 12.5-7 10 3C9-3 4-5 0-8.5Z"), hair)
    )
