document$.subscribe(() => BarrierLab.upgrade());
