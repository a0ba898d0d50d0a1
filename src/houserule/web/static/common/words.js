// Names, counts and times as people read them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "seize-ground" as "seize ground". */
export const spoken = (word) => String(word).replaceAll("-", " ");

/** "seize-ground" as "Seize ground". */
export const inWords = (name) => capital(spoken(name));

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const when = (seconds) => new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
