/** What is left to do once `main` has returned, such as running threads that were never joined. */
export const exitTasks = [];
