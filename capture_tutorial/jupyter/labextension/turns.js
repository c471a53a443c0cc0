// Jupyter has no conditional write. So a browser's tabs take turns to read a file and write it.
//
// The lock is an open database: raising its version waits until every other tab has closed it, and
// a tab that ends lets go. `navigator.locks` would be plainer, but is missing without https.

const LOCK = "capture-tutorial turn";
let queue = Promise.resolve();

export function inTurn(work) {
  const turn = queue.then(async () => {
    const lock = await takeLock();
    return work().finally(() => lock.close());
  });
  queue = turn.catch(() => {});
  return turn;
}

async function takeLock() {
  for (;;) {
    const { database: present } = await open();
    present.close();
    const { database, wasRaised } = await open(present.version + 1);
    if (wasRaised) return database;
    database?.close(); // another tab was quicker
  }
}

function open(version) {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(LOCK, version);
    let wasRaised = false;
    request.onupgradeneeded = () => (wasRaised = true);
    request.onsuccess = () => resolve({ database: request.result, wasRaised });
    request.onerror = () => (request.error.name === "VersionError" ? resolve({}) : reject(request.error));
  });
}
