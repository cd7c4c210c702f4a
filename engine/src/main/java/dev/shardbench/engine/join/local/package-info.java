/**
 * Which of the engine's own documents does a join match? Four algorithms on ordinals and primitive
 * keys, and a planner that picks one from measured sizes.
 */
@NullMarked
package dev.shardbench.engine.join.local;

import org.jspecify.annotations.NullMarked;
