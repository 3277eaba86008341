// Texts for which local storage has no room, in IndexedDB.

const STORE = "texts";

/**
 * Resolves once the transaction is over, and so is safe from a closing tab.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
function transact(mode, work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("barrier-lab");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction(STORE, mode);
      const request = work(transaction.objectStore(STORE));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** @param {string} key */
export const readLarge = (key) => transact("readonly", (store) => store.get(key));

/**
 * @param {string} key
 * @param {string | undefined} text Without one, the key is removed.
 */
export const writeLarge = (key, text) =>
  text === undefined
    ? transact("readwrite", (store) => store.delete(key))
    : transact("readwrite", (store) => store.put(text, key));
