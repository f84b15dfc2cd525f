// Whether a child may still be holding the device, because the last screen before home was their table.

import { note, noted } from "../../ui/notes.js";

const MINUTES_HELD = 60;
const minute = () => Math.floor(Date.now() / 60000);

/** @param {boolean} isChild */
export const noteChild = (isChild) => note("child at", isChild ? String(minute()) : "");

export const isWithChild = () => Math.abs(minute() - Number(noted("child at"))) < MINUTES_HELD;
