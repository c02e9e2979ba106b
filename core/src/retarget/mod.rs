//! Retargeting.
