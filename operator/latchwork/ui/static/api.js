import { token } from "./address.js";

async function request(path, options) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(token())}` };
  const reply = await fetch(`/api/${path}`, { headers, ...options }).catch(() => {
    throw new Error("latchwork has stopped; start it again and open the address that it prints");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

export const get = (path, query = {}) => request(`${path}?${new URLSearchParams(query)}`);

export const post = (path, body) => request(path, { method: "POST", body: JSON.stringify(body) });
