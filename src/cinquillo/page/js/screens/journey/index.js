// The journey round Spain, and achievements.

export { achievementsScreen } from "./achievements.js";
export { rewardsNote } from "./prizes.js";
export { journeyScreen } from "./screen.js";
