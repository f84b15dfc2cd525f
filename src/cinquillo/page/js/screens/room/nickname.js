// Choosing the nickname and the face that strangers see.

import { store, update } from "../../store.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialogs.js";
import { h } from "../../ui/dom.js";
import { dropdown } from "../../ui/fields.js";
import { t } from "../../ui/words.js";
import { faceField } from "../shared/player_fields.js";
import { complain } from "../shared/problems.js";
import { server } from "./queue.js";

/** @import {Nickname} from "../../protocol.js" */
/** @import {Room} from "./queue.js" */

/** @param {Room} room @param {Nickname} nickname */
export function openNickname(room, nickname) {
  const draft = { ...nickname };
  /** @param {() => void} close */
  const save = (close) =>
    server.pickNickname(draft).then((state) => [update(room, { state }), close()], complain);
  openDialog(
    "room.nickname.change",
    () => [
      h("p", {}, t("room.rules.names")),
      dropdown(t("room.nickname"), room.state?.things ?? [], draft.thing, String, (thing) =>
        update(draft, { thing }),
      ),
      dropdown(t("room.nickname.town"), room.state?.towns ?? [], draft.town, String, (town) =>
        update(draft, { town }),
      ),
      faceField(t("field.avatar"), store.me.menu.avatars, draft.avatar, (avatar) =>
        update(draft, { avatar }),
      ),
    ],
    (close) => button(t("room.nickname.save"), () => save(close), "primary"),
  );
}
