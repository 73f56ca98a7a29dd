/** @param {string} trainer @param {string} game */
export const trainerLink = (trainer, game) => `/drill?trainer=${trainer}&game=${game}`;

/** The drill of the blunders in one kind of position, or of one way to misuse the cube. @param {string} topic */
export const topicLink = (topic) => `/drill?topic=${encodeURIComponent(topic)}`;
