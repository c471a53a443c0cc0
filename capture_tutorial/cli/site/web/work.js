// Download all that the learner has saved in this browser, as one zip file.

const site = new URL(".", import.meta.url).pathname;
// JupyterLite names its store after the site's path, so a rebuilt site finds the same one.
export const STORE = `JupyterLite Storage - ${site}`;
const NAME_KEY = `capture-tutorial name ${site}`;
const utf8 = (text) => new TextEncoder().encode(text);

export const learner = {
  get name() { return localStorage.getItem(NAME_KEY) ?? ""; },
  set name(text) { localStorage.setItem(NAME_KEY, text); },
};

// Returns a sentence that says what happened.
export async function download() {
  const files = (await saved()).filter((file) => file.type !== "directory");
  if (!files.length) return "Nothing is saved in this browser yet. Open a lesson and run a cell first.";
  const name = learner.name.replace(/[\\/:*?"<>|\p{Cc}]/gu, " ").replace(/^[. ]+|[. ]+$/g, "") || "my-work";
  const href = URL.createObjectURL(zip(files.map((file) => [file.path, bytesOf(file)])));
  Object.assign(document.createElement("a"), { href, download: `${name}.zip` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `${name}.zip holds your ${files.length === 1 ? "file" : `${files.length} files`}. Look in your downloads.`;
}

function saved() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(STORE);
    opening.onupgradeneeded = () => opening.transaction.abort(); // there is none: do not make one
    opening.onerror = () => (opening.error.name === "AbortError" ? resolve([]) : reject(opening.error));
    opening.onsuccess = () => {
      const store = opening.result;
      if (store.objectStoreNames.contains("files")) {
        const reading = store.transaction("files").objectStore("files").getAll();
        reading.onsuccess = () => resolve(reading.result);
        reading.onerror = () => reject(reading.error);
      } else resolve([]);
      store.close();
    };
  });
}

export function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return utf8(format === "json" ? JSON.stringify(content, null, 1) : content);
}

const CRC = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => CRC[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const two = (number) => [number & 255, (number >>> 8) & 255];
const four = (number) => [...two(number), ...two(number >>> 16)];
const record = (...fields) => new Uint8Array(fields.flat());

// The plainest zip: nothing is compressed, and names are in UTF-8.
function zip(files) {
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  const body = [], index = [];
  let offset = 0;
  for (const [path, bytes] of files) {
    const name = [...utf8(path)], size = four(bytes.length);
    const about = [two(20), two(0x800), two(0), two(time), two(date), four(crc32(bytes)), size, size, two(name.length), two(0)].flat();
    const header = record(four(0x04034b50), about, name);
    index.push(record(four(0x02014b50), two(20), about, two(0), two(0), two(0), four(0), four(offset), name));
    body.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const count = two(files.length), length = index.reduce((sum, entry) => sum + entry.length, 0);
  const end = record(four(0x06054b50), four(0), count, count, four(length), four(offset), two(0));
  return new Blob([...body, ...index, end], { type: "application/zip" });
}
