// The record of where the learner is, which stands beside the progress file. docs/running.md gives its format.
// It is a file of its own because the page writes it, and kernels write the progress.

export const LEARNER = "capture-learner.json";
const VERSION = 1;

// A missing or damaged record is an empty one. One from a newer version reads as empty, and must not be written over.
export function parseLearner(text) {
  const empty = { version: VERSION, places: {} };
  let record;
  try {
    record = JSON.parse(text);
  } catch {
    return empty;
  }
  if (record?.version > VERSION) return { ...empty, isTooNew: true };
  return record?.version === VERSION && record.places?.constructor === Object ? record : empty;
}

// The name of a version that is kept beside a file. The note is "replaced", "loaded" or "old".
export function copyName(path, note, number) {
  return path.replace(/(\.[^./]*)?$/, ` (${note}${number > 1 ? ` ${number}` : ""})$1`);
}

export const isKeptCopy = (path) => / \((replaced|loaded|old)( \d+)?\)\.ipynb$/.test(path);

export function withPlace(record, notebook, place) {
  return { ...record, last: notebook, places: { ...record.places, [notebook]: place } };
}

// For two computers' records: the later place in each notebook, and the later of the two last places.
export function merged(here, loaded) {
  const isLater = (place, other) => (place?.at ?? "") > (other?.at ?? "");
  const places = { ...here.places };
  for (const [notebook, place] of Object.entries(loaded.places)) {
    if (isLater(place, places[notebook])) places[notebook] = place;
  }
  const last = isLater(loaded.places[loaded.last], here.places[here.last]) ? loaded.last : here.last;
  return { ...here, last, places };
}

// The lesson to go on with, and the notebook to open for it. jupyter/place.py does the same for the command.
export function toContinue(lessons, record, solved, exists) {
  const isUnfinished = ({ core }) => core.some((name) => !solved.has(name));
  const place = record.places[record.last];
  const index = lessons.findIndex(({ number }) => Number(number) === place?.lesson);
  if (index < 0) return lessons.find(isUnfinished) ?? lessons[0];
  const current = exists(record.last) && !isKeptCopy(record.last) ? { ...lessons[index], notebook: record.last } : lessons[index];
  if (place.practice || isUnfinished(current)) return current;
  return [...lessons.slice(index), ...lessons.slice(0, index)].find(isUnfinished) ?? current;
}
