// Making again only what has changed. A sketch that is the same object as last time is not even compared with the page.

/**
 * Gives what was last made for a key, unless one of the `inputs` is another. They must hold all else that `make` reads.
 * @template Key, Made
 * @param {Map<Key, any> | WeakMap<Key & object, any>} store
 * @param {Key} key @param {unknown[]} inputs always as many @param {() => Made} make
 * @returns {Made} which nobody may change
 */
export function memo(store, key, inputs, make) {
  const last = store.get(/** @type {Key & object} */ (key));
  let same = 0;
  while (last && same < inputs.length && last.inputs[same] === inputs[same]) same++;
  if (last && same === inputs.length) return last.made;
  const made = make();
  store.set(/** @type {Key & object} */ (key), { inputs, made });
  return made;
}
