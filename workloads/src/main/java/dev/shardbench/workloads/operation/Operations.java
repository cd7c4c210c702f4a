package dev.shardbench.workloads.operation;

import java.util.List;

/** The registry of operations. */
public final class Operations {
  /** A variant gets the first that its target supports and that the request asks for. */
  public static final List<Operation> ALL =
      List.of(
          IngestOperation.INSTANCE,
          SelectOperation.INSTANCE,
          SearchOperation.INSTANCE,
          CountOperation.INSTANCE,
          MultiSearchOperation.SEARCHES,
          TemplateOperation.INSTANCE,
          MultiSearchOperation.TEMPLATES,
          GetOperation.DOCUMENT,
          GetOperation.SOURCE,
          MultiGetOperation.INSTANCE,
          EsqlOperation.INSTANCE,
          PlainOperation.TERMS_ENUM,
          PlainOperation.FIELD_CAPS,
          PlainOperation.VALIDATE,
          SqlOperation.INSTANCE);

  private Operations() {}
}
