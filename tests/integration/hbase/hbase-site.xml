<?xml version="1.0"?>
<configuration>
  <property>
    <name>hbase.io.compress.snappy.codec</name>
    <value>com.hadoop.compression.snappy.FastSnappyCodec</value>
  </property>
</configuration>
