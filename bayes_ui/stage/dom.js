// Two small tools for building the page. Text only ever enters it as text, never as markup.

export function make(tag, properties = {}, ...children) {
  const node = document.createElement(tag);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-") || key === "role") node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children);
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// Make `parent` hold one node for each item. Nodes are kept by key, so focus and an open fold survive a frame.
export function sync(parent, items, keyOf, create, update) {
  const keys = items.map(keyOf);
  const kept = new Map();
  for (const node of [...parent.children]) {
    if (keys.includes(node.key)) kept.set(node.key, node);
    else (node.dispose?.(), node.remove());
  }
  items.forEach((item, index) => {
    const node = kept.get(keys[index]) ?? Object.assign(create(item, index), { key: keys[index] });
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
    update(node, item, index);
  });
}

export const byPosition = (_, index) => index;
