// Which pages of a damaged SQLite file belong to which table or index.
//
// A page counts if its tree still leads to it. Where a tree is broken, it also gets the orphans whose
// rows have its shape: the pages that are neither free nor in any tree. A free page never counts,
// since it keeps rows that were changed or deleted later.
import { readNode } from "./cells.js";

/** @import { Cell, Node, Value } from "./cells.js" */
/** @import { Pages } from "./pages.js" */

/**
 * @typedef {object} Shape
 * @property {string} name of a table or an index
 * @property {boolean} hasRowids
 * @property {(values: Value[]) => boolean} fits whether a row may be one of its own
 * @property {(values: Value[]) => boolean} [owns] tells its rows from others of the same shape
 */

/**
 * @typedef {object} Tree
 * @property {Shape} [shape]
 * @property {Set<number>} pages
 * @property {number} breaks how many of its links lead nowhere
 * @property {boolean} torn whether rows are missing from one of its pages
 * @property {boolean} [frayed] whether links may be missing from one
 */

/**
 * Orphans that hang together.
 * @typedef {object} Subtree
 * @property {number[]} pages its root first
 * @property {Node} [node] its root, with the rows of all its pages; none if it cannot be read
 * @property {boolean} isLinked whether it cannot be read, though another orphan leads to it
 */

const SAMPLE_ROWS = 8;

/** @type {Shape} */
const SCHEMA = {
  name: "sqlite_master",
  hasRowids: true,
  fits: (values) => values.length === 5 && typeof values[3] === "bigint",
};

/**
 * One odd row may be the damage itself, so it is enough that half of them fit.
 * @param {Shape | undefined} shape
 */
const suiting = (shape) => (/** @type {Node} */ node) =>
  !shape ||
  (node.hasRowids === shape.hasRowids &&
    2 * node.cells.filter(({ values = [] }) => shape.fits(values)).length >= node.cells.length);

/**
 * @param {Map<number, Node | undefined>} orphans
 * @returns {Subtree[]}
 */
function subtreesOf(orphans) {
  const childrenOf = (/** @type {number} */ number) => orphans.get(number)?.children ?? [];
  const children = new Set([...orphans.keys()].flatMap(childrenOf));
  const roots = [...orphans].filter(([number, node]) => !node || !children.has(number));
  return roots.map(([root, node]) => {
    const family = new Set([root]);
    for (const number of family)
      for (const child of childrenOf(number)) if (orphans.get(child)) family.add(child);
    const cells = [...family].flatMap((number) => orphans.get(number)?.cells ?? []);
    return { pages: [...family], node: node && { ...node, cells }, isLinked: children.has(root) };
  });
}

export class Trees {
  #pages;
  #free;
  #freeIsKnown;
  /** How many trees lead to each page. */
  #claims;
  /** @type {Map<string, Tree>} */
  #trees = new Map();
  /** @type {Set<number>} */
  #unproven = new Set();
  /** @type {Set<string>} */
  #incomplete = new Set();
  /** Whether any page is missing, or is in use and cannot be made out. */
  hasStrays = false;

  /**
   * @param {Pages} pages
   * @param {Shape[]} shapes
   */
  constructor(pages, shapes) {
    this.#pages = pages;
    ({ free: this.#free, whole: this.#freeIsKnown } = pages.freelist());
    this.#claims = new Uint8Array(pages.count + 1);
    const schema = this.#walk(1, SCHEMA);
    const listed = [...this.#cells(schema)].filter(({ values = [] }) => SCHEMA.fits(values));
    for (const [, name, , root] of listed.map(({ values = [] }) => values)) {
      // A table that is being copied or was set aside is walked too, so that its pages are no orphans.
      const shape = shapes.find((shape) => shape.name === name);
      const isCopy = /^(sqlite_autoindex_)?(scrub|damaged)_/.test(String(name));
      if (root && (shape || isCopy)) this.#trees.set(String(name), this.#walk(Number(root), shape));
    }
    this.#adoptOrphans(shapes, !schema.breaks && !schema.torn);
  }

  /**
   * @param {number} root
   * @param {Shape} [shape]
   * @returns {Tree}
   */
  #walk(root, shape) {
    /** @type {Tree} */
    const tree = { shape, pages: new Set(), breaks: 0, torn: false };
    for (const queue = [root]; queue.length;) {
      const number = Number(queue.pop());
      const isNew = (shape === SCHEMA || this.#pages.has(number)) && !tree.pages.has(number);
      const node = isNew && number > 0 && readNode(this.#pages, number, suiting(shape));
      if (!node || (number !== root && !node.cells.length && !node.children.length)) {
        tree.breaks++;
        continue;
      }
      tree.pages.add(number);
      this.#claims[number]++;
      for (const { overflow } of node.cells) for (const page of overflow) this.#claims[page] ||= 1;
      if (!node.whole && node.hasRowids && node.children.length) tree.frayed = true;
      else if (!node.whole || node.cells.some(({ cut }) => cut)) tree.torn = true;
      queue.push(...node.children);
    }
    return tree;
  }

  /** Its pages that are also listed as free, or in another tree. @param {Tree} tree */
  #contested = ({ pages }) =>
    [...pages].filter(
      (page) => this.#claims[page] > 1 || (this.#freeIsKnown && this.#free.has(page)),
    );

  /** @returns {Map<number, Node | undefined>} each with a sample of its rows */
  #orphans() {
    const orphans = new Map();
    const overflow = [];
    for (let number = 2; number <= this.#pages.count; number++) {
      if (this.#claims[number] || this.#free.has(number)) continue;
      const node = readNode(this.#pages, number, (node) => node.whole || node.cells.length > 1);
      for (const cell of node?.cells ?? []) overflow.push(...cell.overflow);
      const sample = node?.cells
        .slice(0, SAMPLE_ROWS)
        .map(({ values }) => ({ values: values?.map(brief) }));
      orphans.set(number, node && { ...node, cells: sample });
    }
    for (const number of overflow) orphans.delete(number);
    return orphans;
  }

  /**
   * A lone free page has the form of a blanked one. Where the list of tables is lost, it is known
   * to be free if no page leads to it, and the other orphans are one tree for each shape.
   * @param {Subtree[]} subtrees
   * @param {Shape[]} shapes
   */
  #withoutLoneFreePage(subtrees, shapes) {
    const others = subtrees.filter(
      ({ pages, isLinked }) => isLinked || !this.#pages.mayBeLoneTrunk(pages[0]),
    );
    if (this.#trees.size || others.length !== subtrees.length - 1) return subtrees;
    const known = others.flatMap(({ node }) =>
      node && shapes.some((shape) => suiting(shape)(node)) ? [node] : [],
    );
    const withRowids = (/** @type {(Node | Shape)[]} */ all) =>
      all.filter(({ hasRowids }) => hasRowids).length;
    const hasAll = known.length === shapes.length && withRowids(known) === withRowids(shapes);
    return hasAll ? others : subtrees;
  }

  /**
   * @param {Shape[]} shapes
   * @param {boolean} listIsWhole then a table that is not listed is only newer than the file
   */
  #adoptOrphans(shapes, listIsWhole) {
    const broken = shapes.filter(({ name }) => {
      const tree = this.#trees.get(name);
      return !tree || tree.breaks || tree.torn || tree.frayed || this.#contested(tree).length;
    });
    const orphans = broken.length ? this.#orphans() : new Map();
    /** @type {Map<Shape, number[][]>} */
    const adopted = new Map(broken.map((shape) => [shape, []]));
    this.hasStrays = this.#pages.isCut;
    for (const { pages, node } of this.#withoutLoneFreePage(subtreesOf(orphans), shapes)) {
      this.hasStrays ||= !node;
      if (!node) continue;
      const { cells } = node;
      const suited = broken.filter((shape) => suiting(shape)(node));
      const owner = suited.find(
        ({ owns }) => owns && cells.some(({ values = [] }) => owns(values)),
      );
      const owners = owner ? [owner] : suited.filter(({ owns }) => !owns || suited.length === 1);
      if (cells.length && owners.length === 1) adopted.get(owners[0])?.push(pages);
      else if (cells.length) for (const { name } of owners) this.#incomplete.add(name);
    }
    // A broken copy of a table, or a page that is wrongly listed as free, leaves orphans with old rows.
    const hasRivals = [...this.#trees.values()].some(
      (tree) => this.#contested(tree).length || (!tree.shape && (tree.breaks || tree.frayed)),
    );
    for (const [shape, families] of adopted) {
      const listed = this.#trees.get(shape.name);
      const tree = listed ?? { shape, pages: new Set(), breaks: 1, torn: false };
      const isSole = !listed && families.length === 1;
      const areLive = isSole || (this.#freeIsKnown && listed && !hasRivals);
      // If the link to such a page is what is wrong, then the right one is among the orphans.
      if (families.length) for (const number of this.#contested(tree)) this.#unproven.add(number);
      for (const number of families.flat()) {
        tree.pages.add(number);
        tree.torn ||= !orphans.get(number).whole;
        if (!shape.hasRowids)
          tree.torn ||= !orphans.get(number).children.every(orphans.get, orphans);
        if (!areLive) this.#unproven.add(number);
      }
      // Without rowids, an interior page holds rows too. Its loss leaves several orphans for one link.
      const isMended =
        shape.hasRowids || !tree.breaks
          ? families.length >= tree.breaks
          : families.length === tree.breaks;
      if (listed ? !isMended : this.hasStrays && (!listIsWhole || families.length))
        this.#incomplete.add(shape.name);
      this.#trees.set(shape.name, tree);
    }
  }

  /**
   * @param {Tree} tree
   * @returns {Generator<Cell>}
   */
  *#cells(tree) {
    for (const number of tree.pages) {
      for (const cell of readNode(this.#pages, number, suiting(tree.shape))?.cells ?? [])
        yield this.#unproven.has(number) ? { ...cell, unproven: true } : cell;
    }
  }

  /** @param {string} name of one of the shapes */
  cells = (name) => this.#cells(/** @type {Tree} */ (this.#trees.get(name)));

  /** @param {string} name of one of the shapes */
  isComplete = (name) => !this.#incomplete.has(name) && !this.#trees.get(name)?.torn;
}

/** Enough of a value to tell a row's shape. @param {Value} value */
function brief(value) {
  if (Buffer.isBuffer(value)) return Buffer.from(value.subarray(0, 64));
  return typeof value === "string" ? Buffer.from(value.slice(0, 64)).toString() : value;
}
