"""Routes that belong to no table."""

from dataclasses import replace

from fastapi import Request, Response

from cinquillo.protocol.replies import Explained, Health, Id, Me, QrCode
from cinquillo.protocol.requests import Named, QrText, RulesLink, RulesQuestion, SavedRules, Settings, SignOut
from cinquillo.service import questions, rule_links
from cinquillo.web.addresses import invite_url
from cinquillo.web.device import browser_of, welcome
from cinquillo.web.limits import ANALYSES, STORED
from cinquillo.web.route_limits import limited
from cinquillo.web.routes.common import Device, TheService, new_router
from cinquillo.web.routes.sharing import switches_for

router = new_router()


@router.get("/health")
async def health(service: TheService) -> Health:
    """503 while a move could not be stored."""
    await service.check()
    return Health("cinquillo", "ok")


@router.get("/me")
async def me(request: Request, response: Response, service: TheService) -> Me:
    """Sets the device cookie. Call it first."""
    browser = welcome(request, response, secure=request.url.scheme == "https")
    device, options = await service.people.device_of(browser), request.app.state.options
    sharing = switches.state() if (switches := switches_for(request)) else None
    invitation = sharing.invite_url if sharing else invite_url(options, request.scope["server"][1])
    found = await service.profile.me(device, options.lang, invitation, "app/" if options.app else None)
    return replace(found, sharing=sharing)


@router.patch("/me", status_code=204)
@limited(STORED)
async def change_settings(request: Request, service: TheService, device: Device, changes: Settings) -> None:
    """Changes only the settings that are sent."""
    await service.profile.change(device, changes, await request.json())


@router.post("/me/sign-out", status_code=204)
async def sign_out(request: Request, service: TheService, which: SignOut) -> None:
    """What the person has is kept, and is reached from their other browser or by their personal link."""
    await service.door.sign_out(browser_of(request), others=which.others)


@router.post("/me/rules")
@limited(STORED)
async def save_rules(service: TheService, device: Device, rules: SavedRules) -> list[SavedRules]:
    """Saves one set, in place of any with its name, and gives them all."""
    return await service.profile.save_rules(device, rules)


@router.post("/me/rules/forget")
async def forget_rules(service: TheService, device: Device, which: Named) -> list[SavedRules]:
    """Deletes one set, and gives the rest."""
    return await service.profile.forget_rules(device, which.name)


@router.delete("/me/tables/{id}", status_code=204)
async def dismiss_table(service: TheService, device: Device, id: str) -> None:
    """Leaves it with every seat that this device has, for good."""
    await service.tables.dismiss(id, device)


@router.post("/rules")
@limited(gzipped=True)
async def explain_rules(question: RulesQuestion) -> Explained:
    """Drops the house rules that do not fit the game, and gives the valid choices for each."""
    return questions.explain_rules(question)


@router.post("/rules/link")
async def link_to_rules(rules: SavedRules) -> Id:
    """The page opens it at `#/r/ID`. It holds the rules, so it opens on any server and in the app."""
    return Id(rule_links.write_link(rules))


@router.post("/rules/open")
async def open_rules(link: RulesLink) -> SavedRules:
    """Reads a link or its `id`, and saves nothing."""
    return rule_links.read_link(link.text)


@router.post("/qr")
@limited(ANALYSES)
async def qr(link: QrText) -> QrCode:
    """A POST, so that a personal link never reaches a log."""
    return questions.qr_code(link.text)
