// Values as a person reads them.

const UNITS = [["d", 86_400_000], ["h", 3_600_000], ["min", 60_000], ["s", 1000]];

export function duration(milliseconds) {
  const [unit, size] = UNITS.find(([, size]) => milliseconds >= size) ?? ["ms", 1];
  return `${Number((milliseconds / size).toFixed(milliseconds < 10 * size && size > 1 ? 1 : 0))} ${unit}`;
}

export function age(timestamp) {
  const elapsed = Date.now() - Date.parse(timestamp);
  const [unit, size] = UNITS.slice(0, -1).find(([, size]) => elapsed >= size) ?? [];
  return unit ? `${Math.floor(elapsed / size)} ${unit}` : "now";
}

export const count = (number) => number.toLocaleString("en");

export const phaseInWords = (phase) => phase.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

export const shortPhase = (phase) => (phase.startsWith("Waiting") ? "Waiting" : phaseInWords(phase));

export const joined = (...parts) => parts.filter(Boolean).join(" · ");
