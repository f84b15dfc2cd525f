// The shapes that the server sends; docs/protocol.md describes them.

/** @typedef {Record<string, string | number | boolean | null>} House */
/** @typedef {{game: string, house: House}} Game */
/** @typedef {{name: string, avatar: string}} Guest */

/**
 * @typedef {object} Rules
 * @property {string} game
 * @property {House} house
 * @property {string} family
 * @property {string} suits
 * @property {string[]} ranks
 * @property {string} direction
 * @property {string} scoring
 * @property {number | null} target
 * @property {number | null} rounds
 * @property {boolean} keeps_score
 * @property {boolean} teams
 * @property {number[]} sides by seat, the first seat of its side
 * @property {boolean} skips
 * @property {boolean} draws
 */

/**
 * @typedef {object} Explained
 * @property {Rules} rules
 * @property {House} values
 * @property {Record<string, (string | number | boolean)[]>} choices
 * @property {string[]} sentences
 */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string} name
 * @property {string} avatar
 * @property {string | null} level
 * @property {boolean} away
 * @property {boolean} covered
 * @property {boolean} ready
 * @property {number} wins
 */

/**
 * @typedef {object} Result
 * @property {number[]} winners
 * @property {string[][]} hands
 * @property {number[][]} terms
 * @property {number} shared_by
 * @property {number[]} scores
 * @property {(number | null)[][]} sheet the latest rounds; null for a seat that was out
 */

/** @typedef {{card: string, bid: number, top_bidder: number | null, bidders: number[]}} Auction */

/**
 * @typedef {object} Match
 * @property {number} id
 * @property {number} round_number
 * @property {number} dealer
 * @property {number | null} turn
 * @property {string[]} table
 * @property {string[]} open_places
 * @property {string | null} anchor
 * @property {number[]} hand_sizes
 * @property {number} stock_size
 * @property {[number, string][]} history
 * @property {string[][]} dead
 * @property {Auction | null} auction
 * @property {{card: string, seat: number, price: number}[]} sales
 * @property {number} pot
 * @property {number[]} totals
 * @property {number[]} eliminated
 * @property {number[]} winners
 * @property {Result | null} result
 */

/**
 * @typedef {object} You
 * @property {number[]} seats
 * @property {number | null} seat
 * @property {string[]} hand
 * @property {string[]} legal_moves
 * @property {number | null} take_back
 * @property {boolean} can_skip
 * @property {boolean} asking
 * @property {boolean} removed
 * @property {boolean} idle
 * @property {{name: string, move: string} | null} lesson
 */

/**
 * @typedef {object} State
 * @property {number} revision
 * @property {string} id
 * @property {string | null} code
 * @property {number} step
 * @property {Rules} rules
 * @property {string} kind
 * @property {boolean} hints
 * @property {{name: string, left: number} | null} challenger
 * @property {string} level
 * @property {string} pace
 * @property {number | null} turn_seconds
 * @property {number | null} countdown
 * @property {number | null} host
 * @property {(Player | null)[]} seats
 * @property {Match | null} match
 * @property {{id: number, kind: string, player: number, name: string, phrase?: string}[]} notices
 * @property {{id: number, player: number, name: string}[]} asks
 * @property {string | null} trouble
 * @property {You} you
 */

/** @typedef {{type: string} & Record<string, unknown>} Command */

/**
 * @typedef {object} Settings
 * @property {string | null} lang
 * @property {string} name
 * @property {string} avatar
 * @property {string} game
 * @property {House} house
 * @property {string} level
 * @property {string} pace
 * @property {boolean} confirm
 * @property {boolean} auto_pass
 * @property {boolean} sound
 * @property {boolean} large_cards
 * @property {boolean} clues
 * @property {(Game & {name: string})[]} saved_rules
 */

/**
 * @typedef {object} Menu
 * @property {{game: string, deck: string, picture: string[]}[]} games
 * @property {string[]} levels
 * @property {string[]} paces
 * @property {string[]} avatars
 * @property {string[]} phrases
 * @property {string[]} reactions
 * @property {number[]} turn_seconds
 * @property {Record<string, string>} languages
 * @property {number} max_name
 * @property {number} max_record
 * @property {number} max_saved_rules
 */

/**
 * @typedef {object} Me
 * @property {Settings} settings
 * @property {{id: string, shared: boolean, kind: string, game: string, names: string[], touched_ms: number}[]} tables
 * @property {string | null} lang
 * @property {string | null} invite_url
 * @property {Menu} menu
 */

/** @typedef {{code: string, params: Record<string, any>}} Coded */
/** @typedef {{move: string, chance: number | null, reason: Coded}} Option */

/**
 * @typedef {object} Review
 * @property {number} deal_chance
 * @property {number} par
 * @property {string} luck
 * @property {[number, number][]} chances
 * @property {{ply: number, played: Option, best: Option, verdict: string}[]} choices
 */

/** @typedef {{card: string, seat: number | null, chance: number}} Awaited */
/** @typedef {{rivals: {seat: number, holds: string[], lacks: string[]}[], awaited: Awaited[]}} Clues */
/** @typedef {{rules: Rules, rounds: number, frames: (Match & {hands: string[][]})[]}} Replay */
/** @typedef {{game: string, level: string | null}} Kind */
/** @typedef {Kind & {id: string, played_ms: number, won: boolean, choices: number | null, mistakes: number}} Past */
/** @typedef {{matches: Past[], wins: (Kind & {played: number, won: number})[]}} History */
/** @typedef {{record: string, seat: number, names: string[], level: string | null}} PastMatch */
/** @typedef {Game & Guest & {level: string, pace: string, shared: boolean, kind: string, challenge: string}} NewTable */

export {};
