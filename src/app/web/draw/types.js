// The data that the engine sends to a page. The modules of src/watch write it.
// Numbers that may not fit a double (counters, params) come as decimal strings.

/** @typedef {number | string} Cost Its digits, if a double would round it. */

/**
 * @typedef {object} State
 * @property {(number | null)[]} cells Each cell's symbol. Only a goal has nulls, where anything will do.
 * @property {string[]} counters
 */

/**
 * @typedef {object} Scene A compiled puzzle, as far as drawing needs it.
 * @property {string} title
 * @property {string[]} about The paragraphs of the file's opening comment.
 * @property {Level | null} level
 * @property {"line" | "ring" | "grid" | "torus" | "triangle"} shape
 * @property {number} width
 * @property {number} height
 * @property {[number, number][]} points Each cell's coordinates.
 * @property {{name: string, spelling: string, look: AuthorsLook | null}[]} symbols
 * @property {{name: string, min: string, max: string}[]} counters
 * @property {string[] | null} map What the file's first map holds under each cell.
 * @property {Marks | null} marks
 * @property {Scenery} scenery
 * @property {Graph | null} graph The file's graph, unless it is too large to draw.
 * @property {string | null} undrawn Says so if it is.
 * @property {[string, string][]} params
 * @property {State} start
 * @property {Goal[]} goals
 * @property {string[]} steering The directions of a puzzle that is played by direction.
 * @property {string[]} heuristics
 */

/**
 * @typedef {object} Graph The one cell of a state holds a node's number.
 * @property {string[]} nodes Their names, cut if they are long.
 * @property {{cost: Cost, moves: number[], labels: string[]}[]} links One with two moves goes both ways.
 * @property {Estimates[]} heuristics The file's own.
 * @property {Layout} wide
 * @property {Layout} tall
 */

/** @typedef {{name: string, values: (string | null)[]}} Estimates */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * @typedef {object} Layout
 * @property {Box} frame
 * @property {Box[]} nodes
 * @property {[number, number][][]} curves Each link's start, control point and end.
 * @property {Box[]} costs
 */

/** @typedef {{number: number, title: string | null}} Level */

/**
 * @typedef {object} Marks
 * @property {string[]} names
 * @property {(AuthorsLook | null)[]} looks
 * @property {(number | null)[]} under Each cell's mark.
 * @property {{symbol: number, mark: number, spelling: string}[]} spellings
 */

/** @typedef {"peg" | "tile" | "block" | "bar" | "wall" | "crate" | "hole" | "sign" | "floor"} Figure */

/** @typedef {{form: Figure | null, colour: string | null, label: string | null}} AuthorsLook */

/**
 * @typedef {object} Scenery What the rules imply for the picture.
 * @property {[number, number][]} wanted The cells that a goal wants a piece in, each with its symbol.
 * @property {boolean} fills Moves only fill blanks.
 * @property {[number, number] | null} rooms The parity of the columns, and of the rows, that are not mere walls.
 * @property {number[]} trails The symbols that a piece leaves behind it for good.
 * @property {number[] | null} boxes Each cell's box.
 * @property {boolean} circles The ends of a line are joined.
 */

/**
 * @typedef {object} Goal A picture or a condition.
 * @property {string | null} text Its author's words.
 * @property {State} [picture]
 * @property {number} [ways] How many pictures a pattern stands for. This is the first.
 * @property {string} [condition]
 */

/**
 * @typedef {object} Frame How a state differs from the one before.
 * @property {[number, number][]} changes Each cell that changes, with its new symbol.
 * @property {string[]} counters
 */

/**
 * @typedef {object} Choice
 * @property {number} id
 * @property {string} label
 * @property {Cost} cost
 * @property {number[]} matched The cells under the rule's pattern, as written.
 * @property {Frame[]} [between] What its follow-ups pass through. Only a solution's moves have them.
 */

/** @typedef {Choice & Frame} Move */

/**
 * @typedef {object} Gesture How a move is made by hand.
 * @property {string | null} direction The way that its piece goes.
 * @property {number[]} handles The cells where a click means it.
 * @property {[number, number][]} carried Where each part of its piece goes, and then what that pushes aside.
 * @property {number[]} targets The cells that the front of the piece reaches.
 */

/** @typedef {Move & Gesture} LegalMove */

/** @typedef {{generated: number, visited: number, expanded: number, max_depth: number, seconds: number}} Stats */

/** @typedef {{text: string, cells: string[] | null}} Passage */

/**
 * @typedef {object} Answer
 * @property {"solved" | "unsolvable" | "stopped"} outcome
 * @property {string} verdict
 * @property {string} method
 * @property {string[]} notes
 * @property {Move[]} moves
 * @property {Passage[]} proof
 * @property {Stats} stats
 */

/** @typedef {{id: number, state: State, depth: number, g: Cost, h: Cost | null, f: Cost | null}} SearchNode */

/** @typedef {SearchNode & {move: string, fate: string}} Successor */

/**
 * @typedef {object} Begin
 * @property {"begin"} event
 * @property {string} strategy
 * @property {string | null} heuristic
 * @property {Cost | null} bound
 * @property {boolean} closes Whether the search keeps a closed set.
 */

/**
 * @typedef {object} Step
 * @property {"step"} event
 * @property {SearchNode} taken
 * @property {boolean} goal
 * @property {boolean} backward
 * @property {Successor[]} successors
 * @property {number[]} frontier The ids of its first entries, the next to be taken first.
 * @property {number} frontier_size
 * @property {[number, Cost][]} raised The id and `f` of each of those whose `f` is above `g + h`.
 * @property {SearchNode[]} roots Those of them that are goals, from which a backward search starts.
 * @property {{successor: number, twin: number | null, cost: Cost}} [meeting] A better place to join the two
 *   halves: its id among the successors and in the other half, where a goal may not have one yet.
 * @property {Stats} stats
 */

/** @typedef {Begin | Step | {event: "cut"} | {event: "progress", stats: Stats}} SearchEvent */

export {};
