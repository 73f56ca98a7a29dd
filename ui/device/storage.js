// Keeping SQLite's file in IndexedDB, where several tabs can share it.
//
// SQLite works on a copy in memory. A tab takes a lock, reads the blocks that other tabs have
// written since its last turn, uses the copy, and writes the blocks that it changed in one
// transaction. So a tab that is killed leaves all of a change or none of it.

const BLOCK = 32_768;

/** @typedef {{generation: number, size: number}} Header each stored change has the next generation */

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {any} FS Emscripten's file system @param {string} path @param {string} name of the database in IndexedDB */
export function sharedFile(FS, path, name) {
  const node = FS.create(path);
  const { write } = node.stream_ops;
  /** @type {Set<number>} */
  const changed = new Set();
  node.stream_ops = {
    ...node.stream_ops,
    /** @param {[unknown, Uint8Array, number, number, number]} call */
    write(...call) {
      const [, , , length, position] = call;
      for (let at = Math.floor(position / BLOCK); at * BLOCK < position + length; at++)
        changed.add(at);
      return write(...call);
    },
  };
  /** @type {IDBDatabase | null} */
  let database = null;
  let generation = 0;
  let release = () => {};

  async function open() {
    const request = indexedDB.open(name, 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("header");
      request.result
        .createObjectStore("blocks", { keyPath: "at" })
        .createIndex("generation", "generation");
    };
    const opened = await resultOf(request);
    opened.onclose = () => (database = null);
    return opened;
  }

  async function read() {
    database ??= await open();
    const transaction = database.transaction(["header", "blocks"]);
    /** @type {Header} */
    const header = (await resultOf(transaction.objectStore("header").get(0))) ?? {
      generation: 0,
      size: 0,
    };
    // The user has cleared the site's data. Writing only some blocks now would store a ruin.
    if (header.generation < generation) throw new Error("the stored file has gone");
    if (header.generation === generation) return;
    const newer = IDBKeyRange.lowerBound(generation, true);
    const blocks = await resultOf(
      transaction.objectStore("blocks").index("generation").getAll(newer),
    );
    FS.truncate(path, header.size);
    for (const { at, bytes } of blocks) node.contents.set(bytes, at * BLOCK);
    generation = header.generation;
  }

  async function store() {
    const transaction = /** @type {IDBDatabase} */ (database).transaction(
      ["header", "blocks"],
      "readwrite",
      { durability: "strict" },
    );
    const [blocks, size] = [transaction.objectStore("blocks"), node.usedBytes];
    for (const at of changed) {
      const bytes = node.contents.slice(at * BLOCK, Math.min((at + 1) * BLOCK, size));
      blocks.put({ at, generation: generation + 1, bytes });
    }
    blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
    transaction.objectStore("header").put({ generation: generation + 1, size }, 0);
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    generation++;
  }

  /** @param {unknown} error @returns {string} a code of the catalogue */
  function failure(error) {
    database = null; // Safari drops connections in the background, so the next turn opens another
    return /** @type {Error} */ (error)?.name === "QuotaExceededError"
      ? "storage_full"
      : "storage_failed";
  }

  return {
    async lock() {
      release = await new Promise((granted) =>
        navigator.locks.request(name, () => new Promise((resolve) => granted(() => resolve(null)))),
      );
      try {
        await read().catch(() => {
          database = null;
          return read();
        });
        return "";
      } catch (error) {
        release();
        return failure(error);
      }
    },
    async unlock() {
      try {
        if (changed.size) await store();
        return "";
      } catch (error) {
        // The copy is ahead of what is stored, so the next turn reads all of that again.
        FS.truncate(path, 0);
        generation = 0;
        return failure(error);
      } finally {
        changed.clear();
        release();
      }
    },
  };
}
