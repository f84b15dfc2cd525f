"""QR codes for links."""

from cinquillo.protocol.replies import QrCode
from cinquillo.protocol.requests import QrText
from cinquillo.service.calls import call


@call("qrCode", "POST qr", "analyses", repeat="always")
def qr_code(link: QrText) -> QrCode:
    """Returns the QR code for a text. It is a POST, so that a personal link never reaches a log."""
    import segno  # imported here to keep start-up quick

    return QrCode(["".join(map(str, row)) for row in segno.make_qr(link.text, error="m").matrix])
