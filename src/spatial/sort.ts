/** Up to this many entries, insertion sort beats the set-up of the built-in one. */
const FEW = 12;

/** A stable sort, in place, of a list that is usually very short. */
export function sortFew<Entry>(list: Entry[], compare: (a: Entry, b: Entry) => number): Entry[] {
  if (list.length > FEW) return list.sort(compare);
  for (let i = 1; i < list.length; i++) {
    const entry = list[i];
    let at = i;
    for (; at > 0 && compare(list[at - 1], entry) > 0; at--) list[at] = list[at - 1];
    list[at] = entry;
  }
  return list;
}
