// The address's fragment, which a browser never sends: the chosen run, and at first the token.

const fragment = () => new URLSearchParams(location.hash.slice(1));

export const chosenRun = () => fragment().get("run");

export const linkTo = (name) => `#${new URLSearchParams({ run: name })}`;

// Not a cookie, which every other port of this host would be sent too.
export function token() {
  const given = fragment().get("token");
  if (given) {
    localStorage.setItem("token", given);
    history.replaceState(null, "", chosenRun() ? linkTo(chosenRun()) : "/");
  }
  return localStorage.getItem("token") ?? "";
}
