// Makes a random id for a request, so that the service carries the request out only once however often it is
// resent.

export const newOnce = () => crypto.getRandomValues(new Uint32Array(3)).join("-").padEnd(8, "-");
