package dev.shardbench.engine.search;

/**
 * How to follow a search for up to so many pages.
 *
 * @param scrolls whether each page goes on from the very last hit. Otherwise it goes on from that
 *     hit's sort values, as {@code search_after} does, and skips the hits that tie with it
 */
public record Paging(int pages, boolean scrolls) {}
