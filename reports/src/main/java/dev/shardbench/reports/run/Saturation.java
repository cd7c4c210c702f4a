package dev.shardbench.reports.run;

/** What kept a round from holding its rate. */
public enum Saturation {
  NONE,
  SERVER,
  DRIVER
}
