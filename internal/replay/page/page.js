// @ts-check
// Plays recorded searches. Each frame says what to draw, so nothing here knows a solver or a rule.
"use strict";

/**
 * One step. Cells are numbered row by row, from 0.
 * @typedef {object} Frame
 * @property {string} text
 * @property {string} [line] The step as a trace prints it.
 * @property {[cell: number, mark: number][]} [changes] Since the frame before.
 * @property {number[]} [subject] The cells that the step is about.
 * @property {number[]} [cause] Those that are the reason for it.
 * @property {number[]} [fault] Those of a dead end or a conflict.
 * @property {number[]} [gone] Those that a queen has just left.
 * @property {number} node Where the search is in its tree.
 * @property {number[]} counts
 */

/**
 * A node of a search tree. The root comes first, and the rest in the order of the search.
 * @typedef {object} TreeNode
 * @property {number} parent
 * @property {string} label
 * @property {boolean} [forced] The search had no other choice.
 * @property {number} born The frame that adds it.
 * @property {number} [dead] The frame that shows it to be a dead end.
 */

/**
 * The first frame is the problem, and the last is the end.
 * @typedef {{frames: Frame[], nodes: TreeNode[], end: string}} Search
 */

/** What a cell can show, as the ids of the page's symbols. */
const MARKS = ["open", "attacked", "struck", "queen", "forced", "given", "blocked"];

/** The side of a cell, in the units of a board's drawing. */
const CELL = 10;

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [parent]
 * @returns {T}
 */
function find(selector, parent = document) {
  return /** @type {T} */ (parent.querySelector(selector));
}

/**
 * Adds an element to a drawing.
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @returns {SVGElement}
 */
function draw(parent, tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  return parent.appendChild(element);
}

class Board {
  /**
   * @param {SVGElement} svg
   * @param {number} n
   */
  constructor(svg, n) {
    const side = n * CELL;
    const margin = Math.max(side / 16, 4);
    this.svg = svg;
    this.n = n;
    svg.setAttribute("viewBox", `${-margin} ${-margin} ${side + margin + 1} ${side + margin + 1}`);
    const cells = Array.from({ length: n * n }, (_, cell) => this.square(cell));
    draw(svg, "rect", { class: "light", width: side, height: side });
    for (const square of cells.filter(({ x, y }) => (x + y) / CELL % 2 === 1)) {
      draw(svg, "rect", { class: "dark", ...square });
    }
    const every = n > 16 ? 2 : 1;
    for (let line = every; line <= n; line += every) {
      const middle = (line - 0.5) * CELL;
      for (const [x, y] of [[middle, -margin / 2], [-margin / 2, middle]]) {
        draw(svg, "text", { x, y, "font-size": margin * 0.65 }).textContent = String(line);
      }
    }
    draw(svg, "rect", { class: "rim", width: side, height: side });
    this.highlights = draw(svg, "g");
    this.cells = cells.map((square) => draw(svg, "use", { ...square, href: "#open", class: "" }));
  }

  /**
   * @param {number} cell
   * @param {number} [inset]
   */
  square(cell, inset = 0) {
    const size = CELL - 2 * inset;
    return { x: cell % this.n * CELL + inset, y: Math.floor(cell / this.n) * CELL + inset, width: size, height: size };
  }

  /**
   * @param {Uint8Array} marks
   * @param {Frame} frame
   */
  show(marks, { subject = [], cause = [], fault = [], gone = [] }) {
    /** @type {string[]} */
    const queens = [];
    this.cells.forEach((element, cell) => {
      const mark = MARKS[marks[cell]];
      if (element.getAttribute("href") !== `#${mark}`) {
        element.setAttribute("href", `#${mark}`);
      }
      element.classList.toggle("new", subject.includes(cell));
      if (["queen", "forced", "given"].includes(mark)) {
        queens.push(`${Math.floor(cell / this.n) + 1},${cell % this.n + 1}`);
      }
    });
    this.svg.setAttribute("aria-label", `Queens: ${queens.join(" ") || "none"}`);
    this.highlights.replaceChildren();
    subject.forEach((cell) => draw(this.highlights, "rect", { class: "subject", ...this.square(cell, 0.2) }));
    fault.forEach((cell) => draw(this.highlights, "rect", { class: "fault", ...this.square(cell, 0.55) }));
    cause.forEach((cell) => draw(this.highlights, "rect", { class: "cause", rx: CELL, ...this.square(cell, 0.4) }));
    gone.forEach((cell) => draw(this.highlights, "use", { href: "#gone", ...this.square(cell) }));
  }
}

class Tree {
  /**
   * @param {SVGElement} svg
   * @param {TreeNode[]} nodes
   */
  constructor(svg, nodes) {
    this.svg = svg;
    this.nodes = nodes;
    this.depths = [0];
    nodes.slice(1).forEach((node) => this.depths.push(this.depths[node.parent] + 1));
  }

  /**
   * Gives each leaf a column of its own, and puts a parent midway between its outer children.
   * @param {TreeNode[]} nodes
   */
  static columns(nodes) {
    /** @type {number[][]} */
    const children = nodes.map(() => []);
    nodes.forEach((node, i) => i > 0 && children[node.parent].push(i));
    let leaves = 0;
    const columns = children.map((below) => below.length === 0 ? leaves++ : 0);
    for (let i = nodes.length - 1; i >= 0; i--) {
      if (children[i].length > 0) {
        columns[i] = (columns[children[i][0]] + columns[children[i][children[i].length - 1]]) / 2;
      }
    }
    return { columns, leaves };
  }

  /**
   * @param {number} time The number of a frame.
   * @param {number} current The node where the search is then.
   */
  show(time, current) {
    const nodes = this.nodes.filter((node) => node.born <= time);
    const { columns, leaves } = Tree.columns(nodes);
    const { width, height } = this.svg.getBoundingClientRect();
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const labelWidth = (0.42 * Math.max(...nodes.map((node) => node.label.length)) + 0.8) * rem;
    const across = Math.min((width - labelWidth - rem) / leaves, 4.5 * rem);
    const down = Math.min((height - 1.3 * rem) / Math.max(1, ...this.depths.slice(0, nodes.length)), 2 * rem);
    const x = (/** @type {number} */ i) => (width - labelWidth) / 2 + (columns[i] - (leaves - 1) / 2) * across;
    const y = (/** @type {number} */ i) => 0.7 * rem + this.depths[i] * down;
    const size = Math.max(0.08 * rem, Math.min(across / 3, down / 3, 0.22 * rem));

    const all = nodes.map((_, i) => i);
    const path = [current];
    while (path[0] !== 0) {
      path.unshift(nodes[path[0]].parent);
    }
    const isDead = (/** @type {number} */ i) => (nodes[i].dead ?? Infinity) <= time;
    const edge = (/** @type {number} */ i) =>
      i === 0 ? "" : `M${x(nodes[i].parent)} ${y(nodes[i].parent)}v${down / 2}H${x(i)}V${y(i)}`;
    const dot = (/** @type {number} */ i) => `M${x(i)} ${y(i)}h0`;
    const cross = (/** @type {number} */ i) =>
      `M${x(i) - size} ${y(i) - size}l${2 * size} ${2 * size}m0 ${-2 * size}l${-2 * size} ${2 * size}`;

    this.svg.replaceChildren();
    draw(this.svg, "path", { class: "edges", d: all.map(edge).join("") });
    draw(this.svg, "path", { class: "path", d: path.map(edge).join("") });
    const alive = all.filter((i) => !isDead(i));
    const forced = alive.filter((i) => nodes[i].forced);
    draw(this.svg, "path", { class: "nodes", "stroke-width": 2 * size, d: alive.map(dot).join("") });
    draw(this.svg, "path", { class: "hollow", "stroke-width": 1.2 * size, d: forced.map(dot).join("") });
    draw(this.svg, "circle", { class: "here", cx: x(current), cy: y(current), r: 0.35 * rem });
    draw(this.svg, "path", { class: "dead", d: all.filter(isDead).map(cross).join("") });

    // As many labels as there is room for: on all nodes, on the path, or on its end.
    const allFit = across > labelWidth && down > 0.9 * rem;
    for (const i of allFit ? all : down > 0.7 * rem ? path : [current]) {
      draw(this.svg, "text", { x: x(i) + 0.5 * rem, y: y(i) }).textContent = nodes[i].label;
    }
  }
}

/** A Panel shows one search. */
class Panel {
  /**
   * @param {HTMLElement} section
   * @param {Search} search
   * @param {number} n
   */
  constructor(section, search, n) {
    this.section = section;
    this.search = search;
    this.last = search.frames.length - 1;
    this.board = new Board(find(".board", section), n);
    /** @type {SVGElement | null} */
    const tree = section.querySelector(".tree svg");
    this.tree = tree && new Tree(tree, search.nodes);

    // Every frame gets its whole board, so a step back is no different from a step on.
    const marks = new Uint8Array(n * n);
    this.marks = search.frames.map(({ changes = [] }) => {
      changes.forEach(([cell, mark]) => marks[cell] = mark);
      return marks.slice();
    });
  }

  /** @param {number} clock A search that has ended stays at its last frame. */
  show(clock) {
    const time = Math.min(clock, this.last);
    const frame = this.search.frames[time];
    this.board.show(this.marks[time], frame);
    this.section.querySelectorAll("dd").forEach((dd, i) => dd.textContent = frame.counts[i].toLocaleString("en"));
    const sentence = find(".sentence", this.section);
    if (sentence.textContent !== frame.text) { // or a screen reader would say it again
      sentence.textContent = frame.text;
    }
    sentence.classList.toggle("failed", frame.fault !== undefined);
    find(".line", this.section).textContent = frame.line ?? "";

    const status = find(".status", this.section);
    status.textContent = time === this.last ? this.search.end : "";
    status.classList.toggle("solved", status.textContent === "solved");
    this.tree?.show(time, frame.node);
  }
}

/** The Player moves all panels by one clock. */
class Player {
  /** @param {Panel[]} panels */
  constructor(panels) {
    this.panels = panels;
    this.last = Math.max(...panels.map((panel) => panel.last));
    this.clock = 0;
    /** @type {number | null} The request for the next picture, while it plays. */
    this.playing = null;
    this.bookmarking = 0;
    /** @type {HTMLInputElement} */
    this.slider = find("#slider");
    this.slider.max = String(this.last);
    /** @type {HTMLSelectElement} */
    this.speed = find("#speed");
    find("#clock").style.minWidth = `${2 * String(this.last).length + 7}ch`;
  }

  /** @param {number} clock */
  show(clock) {
    this.clock = Math.max(0, Math.min(clock, this.last));
    this.slider.value = String(this.clock);
    find("#clock").textContent = this.clock === this.last ? "the end" : `step ${this.clock} of ${this.last - 1}`;
    const disabled = {
      start: this.clock === 0, back: this.clock === 0, next: this.clock === this.last, end: this.clock === this.last,
      conflict: this.nextConflict() === this.clock,
    };
    for (const [id, is] of Object.entries(disabled)) {
      find(`#${id}`).ariaDisabled = String(is); // unlike `disabled`, this leaves a button the focus
    }
    this.panels.forEach((panel) => panel.show(this.clock));
  }

  /**
   * Pauses at a step, and soon puts that in the address. Browsers limit how often it may change.
   * @param {number} clock
   */
  goTo(clock) {
    cancelAnimationFrame(this.playing ?? 0);
    this.setPlaying(null);
    this.show(clock);
    clearTimeout(this.bookmarking);
    this.bookmarking = setTimeout(() => history.replaceState(null, "", `#${this.clock}`), 400);
  }

  /** @param {number | null} request */
  setPlaying(request) {
    if ((request === null) !== (this.playing === null)) {
      find("#play").textContent = request === null ? "Play" : "Pause";
      document.querySelectorAll(".sentence").forEach((p) => p.ariaLive = request === null ? "polite" : "off");
    }
    this.playing = request;
  }

  playOrPause() {
    if (this.playing !== null) {
      this.goTo(this.clock);
      return;
    }
    this.show(this.clock === this.last ? 0 : this.clock + 1);
    let before = performance.now();
    let due = 0;
    const tick = () => {
      const now = performance.now();
      due += Math.min(now - before, 250) / 1000 * Number(this.speed.value); // a hidden tab does not catch up
      before = now;
      if (due >= 1) {
        this.show(this.clock + Math.floor(due));
        due %= 1;
      }
      if (this.clock === this.last) {
        this.goTo(this.last);
      } else {
        this.setPlaying(requestAnimationFrame(tick));
      }
    };
    tick();
  }

  /** Returns the next step at which a search meets a dead end or a conflict, or else this one. */
  nextConflict() {
    for (let time = this.clock + 1; time < this.last; time++) {
      if (this.panels.some((panel) => panel.search.frames[time]?.fault)) {
        return time;
      }
    }
    return this.clock;
  }

  /** @param {number} change */
  changeSpeed(change) {
    this.speed.selectedIndex = Math.max(0, Math.min(this.speed.selectedIndex + change, this.speed.length - 1));
  }
}

/** @param {Player} player */
function listen(player) {
  /** @type {Record<string, () => void>} By the ids of their buttons. */
  const actions = {
    start: () => player.goTo(0),
    back: () => player.goTo(player.clock - 1),
    play: () => player.playOrPause(),
    next: () => player.goTo(player.clock + 1),
    end: () => player.goTo(player.last),
    conflict: () => player.goTo(player.nextConflict()),
  };
  for (const [id, action] of Object.entries(actions)) {
    find(`#${id}`).addEventListener("click", (event) => {
      action();
      if (event.detail > 0) { // after a click with the mouse, Space is to play, and not to click again
        find(`#${id}`).blur();
      }
    });
  }
  player.slider.addEventListener("input", () => player.goTo(player.slider.valueAsNumber));

  /** @type {Record<string, () => void>} A presenter's remote sends the page keys. */
  const keys = {
    " ": actions.play, Home: actions.start, End: actions.end, c: actions.conflict, C: actions.conflict,
    ArrowLeft: actions.back, ArrowRight: actions.next, PageUp: actions.back, PageDown: actions.next,
    "+": () => player.changeSpeed(1), "=": () => player.changeSpeed(1), "-": () => player.changeSpeed(-1),
  };
  addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (keys[event.key] && !pressesButton && !event.altKey && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      keys[event.key]();
    }
  });

  const followAddress = () => player.goTo(parseInt(location.hash.slice(1), 10) || 0);
  addEventListener("hashchange", followAddress);
  addEventListener("resize", () => player.show(player.clock));
  followAddress();
}

function main() {
  /** @type {{n: number, searches: Search[]}} */
  const { n, searches } = JSON.parse(find("#recording").textContent ?? "");
  const sections = document.querySelectorAll("section");
  const changes = searches.flatMap((search) => search.frames.flatMap((frame) => frame.changes ?? []));
  const used = new Set(changes.map(([, mark]) => MARKS[mark]));
  MARKS.forEach((mark) => document.querySelector(`[data-mark=${mark}]`)?.toggleAttribute("hidden", !used.has(mark)));
  listen(new Player(searches.map((search, i) => new Panel(sections[i], search, n))));
}

main();
